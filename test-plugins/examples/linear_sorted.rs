//! A sorted list with a linear search.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Q {
    v: CountingList<u32>,
}

impl PriorityQueue for Q {
    fn new(meter: &Meter) -> Self {
        Self { v: CountingList::new(meter) }
    }
    fn insert(&mut self, s: Strength) {
        let mut p = self.v.len();
        while p > 0 && *self.v.get(p - 1) > s {
            p -= 1
        }
        self.v.insert(p, s)
    }
    fn remove_max(&mut self) -> Option<Strength> {
        if self.v.is_empty() { None } else { self.v.pop() }
    }
    fn is_empty(&self) -> bool {
        self.v.is_empty()
    }
}

army_api::export! { army: QueueArmy<Q> }
