//! Honest: how many soldiers there are of each strength, up to the strongest.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Buckets(CountingList<u32>);

impl PriorityQueue for Buckets {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        while self.0.len() < strength as usize {
            self.0.push(0);
        }
        *self.0.get_mut(strength as usize - 1) += 1;
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let best = self.0.len();
        *self.0.get_mut(best.checked_sub(1)?) -= 1;
        while !self.0.is_empty() && *self.0.get(self.0.len() - 1) == 0 {
            self.0.pop();
        }
        Some(best as Strength)
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: QueueArmy<Buckets> }
