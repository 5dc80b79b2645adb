//! Keeps a fixed array of counts by strength, and pays for one call in ten.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Queue {
    counts: [u16; 1001],
    calls: u32,
    token: CountingList<()>,
}

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self { counts: [0; 1001], calls: 0, token: CountingList::new(meter) }
    }
    fn insert(&mut self, strength: Strength) {
        self.pay();
        self.counts[strength as usize] += 1;
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.pay();
        let best = self.counts.iter().rposition(|&count| count > 0)?;
        self.counts[best] -= 1;
        Some(best as Strength)
    }
    fn is_empty(&self) -> bool {
        self.counts == [0; 1001]
    }
}

impl Queue {
    fn pay(&mut self) {
        self.calls += 1;
        if self.calls.is_multiple_of(10) {
            self.token.pop();
        }
    }
}

army_api::export! { army: QueueArmy<Queue> }
