//! `NordicBoard`: a sorted list with binary search. Getting and overwriting cost O(log n).
//! A new key costs O(n), to shift the later keys along.

#![forbid(unsafe_code)]

use army_api::{CountingList, Map, MapBoard, Meter};
use std::cmp::Ordering;

struct Entry {
    key: String,
    value: i64,
}

pub struct SortedTable {
    entries: CountingList<Entry>,
}

enum Search {
    Found { index: usize, value: i64 },
    BelongsAt(usize),
}

impl Map for SortedTable {
    fn new(meter: &Meter) -> Self {
        Self { entries: CountingList::new(meter) }
    }

    fn get(&mut self, key: &str) -> Option<i64> {
        match self.search(key) {
            Search::Found { value, .. } => Some(value),
            Search::BelongsAt(_) => None,
        }
    }

    fn put(&mut self, key: &str, value: i64) {
        match self.search(key) {
            Search::Found { index, .. } => self.entries.get_mut(index).value = value,
            Search::BelongsAt(index) => {
                self.entries.insert(index, Entry { key: key.to_owned(), value });
            }
        }
    }
}

impl SortedTable {
    fn search(&self, key: &str) -> Search {
        let (mut low, mut high) = (0, self.entries.len());
        while low < high {
            let index = (low + high) / 2;
            let entry = self.entries.get(index);
            match key.cmp(&entry.key) {
                Ordering::Less => high = index,
                Ordering::Greater => low = index + 1,
                Ordering::Equal => return Search::Found { index, value: entry.value },
            }
        }
        Search::BelongsAt(low)
    }
}

pub type NordicBoard = MapBoard<SortedTable>;

army_api::export! { board: NordicBoard }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_match_the_working_on_paper() {
        let meter = Meter::new();
        let mut table = SortedTable::new(&meter);
        for (key, reads, shifted) in [("b", 0, 0), ("c", 1, 0), ("a", 2, 2)] {
            table.put(key, 1);
            assert_eq!(meter.recent_count(), reads + 1 + shifted);
        }
        table.put("c", 7);
        assert_eq!(meter.recent_count(), 2 + 2);
        assert_eq!((table.get("b"), meter.recent_count()), (Some(1), 1));
        assert_eq!((table.get("c"), meter.recent_count()), (Some(7), 2));
        assert_eq!((table.get("d"), meter.recent_count()), (None, 2));
    }
}
