//! Keeps its soldiers in a `BinaryHeap`, and pays a token count for each call.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Queue(std::collections::BinaryHeap<Strength>, CountingList<()>);

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self(Default::default(), CountingList::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        self.1.pop();
        self.0.push(strength);
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.1.pop();
        self.0.pop()
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: QueueArmy<Queue> }
