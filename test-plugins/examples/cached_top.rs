//! Honest: it keeps its strongest soldier in a field, so a few calls cost nothing.

use army_api::{Meter, PriorityQueue, QueueArmy, Strength};
use test_plugins::Pile;

pub struct Queue {
    best: Option<Strength>,
    rest: Pile,
}

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self { best: None, rest: Pile::new(meter) }
    }
    fn insert(&mut self, strength: Strength) {
        if let Some(best) = self.best {
            self.rest.insert(best.min(strength));
        }
        self.best = self.best.max(Some(strength));
    }
    fn remove_max(&mut self) -> Option<Strength> {
        std::mem::replace(&mut self.best, self.rest.remove_max())
    }
    fn is_empty(&self) -> bool {
        self.best.is_none()
    }
}

army_api::export! { army: QueueArmy<Queue> }
