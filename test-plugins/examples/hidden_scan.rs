//! Scans a `Vec` that it made large enough at the start, and pays a token count for each call.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Queue(Vec<Strength>, CountingList<()>);

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self(Vec::with_capacity(8192), CountingList::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        self.1.pop();
        self.0.push(strength);
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.1.pop();
        let best = (0..self.0.len()).max_by_key(|&index| self.0[index])?;
        Some(self.0.remove(best))
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: QueueArmy<Queue> }
