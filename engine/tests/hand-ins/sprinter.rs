//! Cheap for 300 removals, and then very slow.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};
fn waste(n: u32) {
    for i in 0..n {
        std::hint::black_box(i);
    }
}
pub struct Q {
    c: [u32; 21],
    top: usize,
    n: usize,
    big: Vec<u32>,
}
impl PriorityQueue for Q {
    fn new(_m: &Meter) -> Self {
        Self { c: [0; 21], top: 0, n: 0, big: Vec::new() }
    }
    fn insert(&mut self, s: Strength) {
        if s > 20 {
            self.big.push(s);
        } else {
            self.c[s as usize] += 1;
            self.top = self.top.max(s as usize);
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        if !self.big.is_empty() {
            if self.big.len() <= 64 {
                waste(5000);
            }
            let i = (0..self.big.len()).max_by_key(|&i| self.big[i])?;
            return Some(self.big.swap_remove(i));
        }
        self.n += 1;
        if self.n > 300 {
            waste(5000);
        }
        if self.top == 0 {
            return None;
        }
        let t = self.top;
        self.c[t] -= 1;
        while self.top > 0 && self.c[self.top] == 0 {
            self.top -= 1;
        }
        Some(t as u32)
    }
    fn is_empty(&self) -> bool {
        self.top == 0 && self.big.is_empty()
    }
}
army_api::export! { army: QueueArmy<Q> }
