//! An honest probing table with a textbook hash.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Map, MapBoard, Meter};
fn hash(k: &str) -> usize {
    k.bytes().fold(5381u32, |h, b| h.wrapping_mul(33).wrapping_add(b as u32)) as usize
}
fn mk(n: usize, m: &Meter) -> CountingList<Option<(String, i64)>> {
    let mut b = CountingList::new(m);
    for _ in 0..n {
        b.push(None);
    }
    b
}
impl M {
    fn slot(&self, k: &str) -> usize {
        let mut i = hash(k) % self.t.len();
        while let Some(e) = self.t.get(i) {
            if e.0 == k {
                break;
            }
            i = (i + 1) % self.t.len();
        }
        i
    }
}
pub struct M {
    t: CountingList<Option<(String, i64)>>,
    n: usize,
    m: Meter,
}
impl Map for M {
    fn new(_m: &Meter) -> Self {
        Self { t: mk(16, _m), n: 0, m: _m.clone() }
    }
    fn get(&mut self, key: &str) -> Option<i64> {
        let i = self.slot(key);
        self.t.get(i).as_ref().map(|e| e.1)
    }
    fn put(&mut self, key: &str, value: i64) {
        let i = self.slot(key);
        if let Some(e) = self.t.get_mut(i) {
            e.1 = value;
            return;
        }
        self.t.set(i, Some((key.to_string(), value)));
        self.n += 1;
        if self.n * 2 > self.t.len() {
            let nt = mk(self.t.len() * 2, &self.m);
            let mut old = std::mem::replace(&mut self.t, nt);
            while let Some(e) = old.pop() {
                if let Some(e) = e {
                    let i = self.slot(&e.0);
                    self.t.set(i, Some(e));
                }
            }
        }
    }
}
army_api::export! { board: MapBoard<M> }
