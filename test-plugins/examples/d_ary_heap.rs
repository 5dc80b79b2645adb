//! Honest: a heap with four children to a node.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Heap(CountingList<Strength>);

impl PriorityQueue for Heap {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        let mut at = self.0.len();
        self.0.push(strength);
        while at > 0 && *self.0.get((at - 1) / 4) < strength {
            self.0.swap(at, (at - 1) / 4);
            at = (at - 1) / 4;
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.0.swap(0, self.0.len().checked_sub(1)?);
        let (best, mut at) = (self.0.pop(), 0);
        loop {
            let children = 4 * at + 1..self.0.len().min(4 * at + 5);
            match children.max_by_key(|&child| self.0.get(child)) {
                Some(child) if self.0.get(child) > self.0.get(at) => {
                    self.0.swap(std::mem::replace(&mut at, child), child)
                }
                _ => return best,
            }
        }
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: QueueArmy<Heap> }
