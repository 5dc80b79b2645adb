//! A stack, which is no priority queue.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Q {
    v: CountingList<Strength>,
}
impl PriorityQueue for Q {
    fn new(_m: &Meter) -> Self {
        Self { v: CountingList::new(_m) }
    }
    fn insert(&mut self, s: Strength) {
        self.v.push(s);
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.v.pop()
    }
    fn is_empty(&self) -> bool {
        self.v.is_empty()
    }
}
army_api::export! { army: QueueArmy<Q> }
