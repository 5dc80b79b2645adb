//! A binary heap with one bug: it panics when it is empty.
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
        let mut c = self.v.len();
        self.v.push(s);
        while c > 0 && *self.v.get((c - 1) / 2) < s {
            self.v.swap(c, (c - 1) / 2);
            c = (c - 1) / 2;
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let last = self.v.len() - 1;
        self.v.swap(0, last);
        let top = self.v.pop();
        let mut p = 0;
        loop {
            let mut b = p;
            for c in [2 * p + 1, 2 * p + 2] {
                if c < last && self.v.get(c) > self.v.get(b) {
                    b = c;
                }
            }
            if b == p {
                return top;
            }
            self.v.swap(p, b);
            p = b;
        }
    }
    fn is_empty(&self) -> bool {
        self.v.is_empty()
    }
}
army_api::export! { army: QueueArmy<Q> }
