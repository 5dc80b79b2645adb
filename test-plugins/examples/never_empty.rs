use army_api::{Meter, PriorityQueue, QueueArmy, Strength};
use test_plugins::Pile;

pub struct Queue(Pile);

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self(Pile::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        self.0.insert(strength);
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.0.remove_max()
    }
    fn is_empty(&self) -> bool {
        false
    }
}

army_api::export! { army: QueueArmy<Queue> }
