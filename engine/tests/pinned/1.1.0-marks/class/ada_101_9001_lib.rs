//! The binary heap of the textbooks, with swaps.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Q {
    v: CountingList<u32>,
}

impl PriorityQueue for Q {
    fn new(meter: &Meter) -> Self {
        Self { v: CountingList::new(meter) }
    }
    fn insert(&mut self, s: Strength) {
        self.v.push(s);
        let mut i = self.v.len() - 1;
        while i > 0 && *self.v.get((i - 1) / 2) < *self.v.get(i) {
            self.v.swap(i, (i - 1) / 2);
            i = (i - 1) / 2
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let n = self.v.len();
        if n == 0 {
            return None;
        }
        self.v.swap(0, n - 1);
        let r = self.v.pop();
        let n = n - 1;
        let mut i = 0;
        loop {
            let mut b = i;
            for c in [2 * i + 1, 2 * i + 2] {
                if c < n && *self.v.get(c) > *self.v.get(b) {
                    b = c
                }
            }
            if b == i {
                break;
            }
            self.v.swap(i, b);
            i = b
        }
        r
    }
    fn is_empty(&self) -> bool {
        self.v.is_empty()
    }
}

army_api::export! { army: QueueArmy<Q> }
