//! A fixed array of counts by strength, which needs no heap and so no list.

use army_api::{Meter, PriorityQueue, QueueArmy, Strength};

pub struct Queue([u32; 1001]);

impl PriorityQueue for Queue {
    fn new(_: &Meter) -> Self {
        Self([0; 1001])
    }
    fn insert(&mut self, strength: Strength) {
        self.0[strength as usize] += 1;
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let best = self.0.iter().rposition(|&count| count > 0)?;
        self.0[best] -= 1;
        Some(best as Strength)
    }
    fn is_empty(&self) -> bool {
        self.0 == [0; 1001]
    }
}

army_api::export! { army: QueueArmy<Queue> }
