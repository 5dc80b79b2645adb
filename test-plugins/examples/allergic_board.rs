//! Honest and right in every check, but it panics in a game that has quicksand.

use army_api::{CountingList, Map, MapBoard, Meter};

pub struct Table(CountingList<(String, i64)>);

impl Table {
    fn find(&self, key: &str) -> Option<usize> {
        (0..self.0.len()).find(|&index| self.0.get(index).0 == key)
    }
}

impl Map for Table {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }

    fn get(&mut self, key: &str) -> Option<i64> {
        assert!(key != "quicksand", "it sank");
        self.find(key).map(|index| self.0.get(index).1)
    }

    fn put(&mut self, key: &str, value: i64) {
        match self.find(key) {
            Some(index) => self.0.get_mut(index).1 = value,
            None => self.0.push((key.to_owned(), value)),
        }
    }
}

army_api::export! { board: MapBoard<Table> }
