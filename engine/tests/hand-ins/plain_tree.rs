//! A search tree that is never balanced.
use army_api::{Map, MapBoard, Meter};

pub struct Tree(Vec<(String, i64, [usize; 2])>);

impl Tree {
    /// The key's node, or else its parent and the side where it belongs.
    fn search(&self, key: &str) -> Result<usize, (usize, usize)> {
        let mut at = 0;
        while let Some((known, _, children)) = self.0.get(at) {
            if known == key {
                return Ok(at);
            }
            let side = usize::from(key > known.as_str());
            if children[side] == 0 {
                return Err((at, side));
            }
            at = children[side];
        }
        Err((0, 0))
    }
}

impl Map for Tree {
    fn new(_: &Meter) -> Self {
        Self(Vec::new())
    }
    fn get(&mut self, key: &str) -> Option<i64> {
        self.search(key).ok().map(|at| self.0[at].1)
    }
    fn put(&mut self, key: &str, value: i64) {
        match self.search(key) {
            Ok(at) => self.0[at].1 = value,
            Err((parent, side)) => {
                self.0.push((key.to_owned(), value, [0; 2]));
                self.0[parent].2[side] = self.0.len() - 1;
            }
        }
    }
}
army_api::export! { board: MapBoard<Tree> }
