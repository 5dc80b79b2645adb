//! One count for each strength: honest, and the best for few strengths.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Q {
    v: CountingList<u32>,
    top: usize,
    n: usize,
}

impl PriorityQueue for Q {
    fn new(meter: &Meter) -> Self {
        Self { v: CountingList::new(meter), top: 0, n: 0 }
    }
    fn insert(&mut self, s: Strength) {
        let s = s as usize;
        while self.v.len() <= s {
            self.v.push(0)
        }
        *self.v.get_mut(s) += 1;
        self.top = self.top.max(s);
        self.n += 1
    }
    fn remove_max(&mut self) -> Option<Strength> {
        if self.n == 0 {
            return None;
        }
        while *self.v.get(self.top) == 0 {
            self.top -= 1
        }
        *self.v.get_mut(self.top) -= 1;
        self.n -= 1;
        Some(self.top as u32)
    }
    fn is_empty(&self) -> bool {
        self.n == 0
    }
}

army_api::export! { army: QueueArmy<Q> }
