//! A chained table that never grows.
#![forbid(unsafe_code)]
#[allow(unused_imports)]
use army_api::{CountingList, Map, MapBoard, Meter};
fn hash(k: &str) -> usize {
    k.bytes().fold(0u32, |h, b| h.wrapping_mul(31).wrapping_add(b as u32)) as usize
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
        Self { b: mk(101, _m), n: 0, m: _m.clone() }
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
    }
}
army_api::export! { board: MapBoard<M> }
