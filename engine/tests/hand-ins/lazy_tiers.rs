//! An unsorted list that sets its strongest soldiers aside.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Q {
    v: Vec<u32>,
    rest: Vec<u32>,
    bar: u32,
}
impl PriorityQueue for Q {
    fn new(_m: &Meter) -> Self {
        Self { v: Vec::new(), rest: Vec::new(), bar: 0 }
    }
    fn insert(&mut self, s: Strength) {
        if s > self.bar {
            self.rest.append(&mut self.v);
            self.bar = s;
        }
        if s == self.bar {
            self.v.push(s);
        } else {
            self.rest.push(s);
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        if self.v.is_empty() {
            let m = *self.rest.iter().max()?;
            self.bar = m;
            let v = &mut self.v;
            self.rest.retain(|&x| {
                if x == m {
                    v.push(x);
                }
                x != m
            });
        }
        self.v.pop()
    }
    fn is_empty(&self) -> bool {
        self.v.is_empty() && self.rest.is_empty()
    }
}
army_api::export! { army: QueueArmy<Q> }
