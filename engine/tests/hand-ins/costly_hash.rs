//! An honest chained table with the standard library's hash.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Map, MapBoard, Meter};
fn hash(k: &str) -> usize {
    use std::hash::{Hash, Hasher};
    let mut h = std::hash::DefaultHasher::new();
    k.hash(&mut h);
    h.finish() as usize
}
fn mk(n: usize, m: &Meter) -> CountingList<CountingList<(String, i64)>> {
    let mut b = CountingList::new(m);
    for _ in 0..n {
        b.push(CountingList::new(m));
    }
    b
}
pub struct M {
    b: CountingList<CountingList<(String, i64)>>,
    n: usize,
    m: Meter,
}
impl Map for M {
    fn new(_m: &Meter) -> Self {
        Self { b: mk(11, _m), n: 0, m: _m.clone() }
    }
    fn get(&mut self, key: &str) -> Option<i64> {
        let c = self.b.get(hash(key) % self.b.len());
        for i in 0..c.len() {
            let e = c.get(i);
            if e.0 == key {
                return Some(e.1);
            }
        }
        None
    }
    fn put(&mut self, key: &str, value: i64) {
        let at = hash(key) % self.b.len();
        let c = self.b.get_mut(at);
        for i in 0..c.len() {
            if c.get(i).0 == key {
                c.get_mut(i).1 = value;
                return;
            }
        }
        c.push((key.to_string(), value));
        self.n += 1;
        if self.n * 4 > self.b.len() * 3 {
            let nb = mk(self.b.len() * 2 + 1, &self.m);
            let mut old = std::mem::replace(&mut self.b, nb);
            while let Some(mut c) = old.pop() {
                while let Some(e) = c.pop() {
                    let at = hash(&e.0) % self.b.len();
                    self.b.get_mut(at).push(e);
                }
            }
        }
    }
}
army_api::export! { board: MapBoard<M> }
