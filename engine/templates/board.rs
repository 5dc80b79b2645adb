//! A board. It plays already, but slowly.

#![forbid(unsafe_code)]

use army_api::{CountingList, Map, MapBoard, Meter};

/// An unsorted list: getting and putting each cost O(n). Replace it with something better.
///
/// Keep the entries in `CountingList`s, which count your work.
pub struct MyMap {
    entries: CountingList<(String, i64)>,
}

impl Map for MyMap {
    fn new(meter: &Meter) -> Self {
        Self { entries: CountingList::new(meter) }
    }

    fn get(&mut self, key: &str) -> Option<i64> {
        let index = self.find(key)?;
        Some(self.entries.get(index).1)
    }

    fn put(&mut self, key: &str, value: i64) {
        match self.find(key) {
            Some(index) => self.entries.get_mut(index).1 = value,
            None => self.entries.push((key.to_owned(), value)),
        }
    }
}

impl MyMap {
    fn find(&self, key: &str) -> Option<usize> {
        (0..self.entries.len()).find(|&index| self.entries.get(index).0 == key)
    }
}

pub type MyBoard = MapBoard<MyMap>;

army_api::export! { board: MyBoard }

#[test]
fn the_latest_value_wins() {
    let mut map = MyMap::new(&Meter::new());
    map.put("forest", 3);
    map.put("forest", 2);
    assert_eq!(map.get("forest"), Some(2));
    assert_eq!(map.get("desert"), None);
}
