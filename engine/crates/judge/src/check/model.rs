//! What an army or a board must answer, from a library's collections.

use foldhash::HashMap;
use host::script::{Call, FIRST_LAND, Step, Subject, Value};
use std::collections::BinaryHeap;

pub struct Model {
    size: i64,
    instances: [Contents; 2],
}

#[derive(Default)]
struct Contents {
    queues: [BinaryHeap<u32>; 3],
    map: HashMap<String, i64>,
    layout: HashMap<[i64; 2], String>,
}

impl Model {
    pub fn new(subject: &Subject) -> Self {
        let size = if let &Subject::Board { size } = subject { size.into() } else { 1 };
        Self { size, instances: Default::default() }
    }

    /// Takes a step, and returns its answer if it has just one right answer.
    pub fn answer(&mut self, step: &Step) -> Option<Value> {
        let Contents { queues, map, layout } = &mut self.instances[step.instance];
        let wrap = |point: &[i64; 2]| point.map(|index| index.rem_euclid(self.size));
        match &step.call {
            Call::RemoveMax => {
                return Some(Value::Squad(queues.each_mut().map(|queue| queue.pop().unwrap_or(0))));
            }
            Call::IsEmpty => return Some(Value::Bool(queues.iter().all(BinaryHeap::is_empty))),
            Call::Get(key) => return Some(Value::Number(map.get(key).copied())),
            Call::Look(point) => {
                return Some(Value::Text(
                    layout.get(&wrap(point)).map_or(FIRST_LAND, String::as_str).to_owned(),
                ));
            }
            Call::Insert(squad) => {
                let soldiers = queues.iter_mut().zip(squad).filter(|(_, strength)| **strength > 0);
                soldiers.for_each(|(queue, &strength)| queue.push(strength));
            }
            Call::Put(key, value) => drop(map.insert(key.clone(), *value)),
            Call::Replace(point, land) => drop(layout.insert(wrap(point), land.clone())),
            Call::Round(_)
            | Call::Cast(..)
            | Call::Points(_)
            | Call::Weigh
            | Call::ReadCounters => {}
        }
        None
    }
}
