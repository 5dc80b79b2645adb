//! An honest pairing heap.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};
const NIL: usize = usize::MAX;
#[derive(Clone, Copy)]
struct N {
    k: u32,
    child: usize,
    next: usize,
}
impl Q {
    fn meld(&mut self, a: usize, b: usize) -> usize {
        if a == NIL {
            return b;
        }
        if b == NIL {
            return a;
        }
        let (a, b) = if self.n.get(a).k < self.n.get(b).k { (b, a) } else { (a, b) };
        let c = self.n.get(a).child;
        self.n.get_mut(b).next = c;
        self.n.get_mut(a).child = b;
        a
    }
}
pub struct Q {
    n: CountingList<N>,
    free: usize,
    r: usize,
}
impl PriorityQueue for Q {
    fn new(_m: &Meter) -> Self {
        Self { n: CountingList::new(_m), free: NIL, r: NIL }
    }
    fn insert(&mut self, s: Strength) {
        let node = N { k: s, child: NIL, next: NIL };
        let i = if self.free != NIL {
            let i = self.free;
            self.free = self.n.get(i).next;
            self.n.set(i, node);
            i
        } else {
            self.n.push(node);
            self.n.len() - 1
        };
        self.r = self.meld(self.r, i);
    }
    fn remove_max(&mut self) -> Option<Strength> {
        if self.r == NIL {
            return None;
        }
        let old = self.r;
        let N { k, child: mut a, .. } = *self.n.get(old);
        self.n.get_mut(old).next = self.free;
        self.free = old;
        let mut stack = NIL;
        while a != NIL {
            let b = self.n.get(a).next;
            let rest = if b == NIL { NIL } else { self.n.get(b).next };
            let m = self.meld(a, b);
            self.n.get_mut(m).next = stack;
            stack = m;
            a = rest;
        }
        let mut r = NIL;
        while stack != NIL {
            let nx = self.n.get(stack).next;
            r = self.meld(r, stack);
            stack = nx;
        }
        self.r = r;
        Some(k)
    }
    fn is_empty(&self) -> bool {
        self.r == NIL
    }
}
army_api::export! { army: QueueArmy<Q> }
