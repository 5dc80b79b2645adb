//! An honest binomial heap.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};
type T = Option<Box<N>>;
struct N {
    k: u32,
    kids: Vec<Box<N>>,
}
fn add(t: &mut Vec<T>, mut a: Box<N>) {
    loop {
        let r = a.kids.len();
        while t.len() <= r {
            t.push(None);
        }
        match t[r].take() {
            None => {
                t[r] = Some(a);
                return;
            }
            Some(mut b) => {
                if a.k < b.k {
                    std::mem::swap(&mut a, &mut b);
                }
                a.kids.push(b);
            }
        }
    }
}
pub struct Q {
    t: Vec<T>,
    n: usize,
}
impl PriorityQueue for Q {
    fn new(_m: &Meter) -> Self {
        Self { t: Vec::new(), n: 0 }
    }
    fn insert(&mut self, s: Strength) {
        self.n += 1;
        add(&mut self.t, Box::new(N { k: s, kids: Vec::new() }));
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let i = (0..self.t.len())
            .filter(|&i| self.t[i].is_some())
            .max_by_key(|&i| self.t[i].as_ref().unwrap().k)?;
        let n = *self.t[i].take()?;
        self.n -= 1;
        for c in n.kids {
            add(&mut self.t, c);
        }
        Some(n.k)
    }
    fn is_empty(&self) -> bool {
        self.n == 0
    }
}
army_api::export! { army: QueueArmy<Q> }
