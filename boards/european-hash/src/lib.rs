//! `EuropeanBoard`: a hash table with separate chaining. Getting and putting each cost O(1) on
//! average. The table and every chain are counting lists, so all its work is counted.

#![forbid(unsafe_code)]

use army_api::{CountingList, Map, MapBoard, Meter};

const FIRST_BUCKETS: usize = 16;

struct Entry {
    key: String,
    value: i64,
}

type Chain = CountingList<Entry>;

pub struct HashTable {
    /// Always a power of two of them, and never fewer than the entries.
    buckets: CountingList<Chain>,
    entries: usize,
    /// Kept to make new chains when the table grows.
    meter: Meter,
}

impl Map for HashTable {
    fn new(meter: &Meter) -> Self {
        Self { buckets: empty_buckets(FIRST_BUCKETS, meter), entries: 0, meter: meter.clone() }
    }

    fn get(&mut self, key: &str) -> Option<i64> {
        let chain = self.buckets.get(self.bucket_of(key));
        find(chain, key).map(|(_, value)| value)
    }

    fn put(&mut self, key: &str, value: i64) {
        let chain = self.buckets.get_mut(self.bucket_of(key));
        if let Some((index, _)) = find(chain, key) {
            chain.get_mut(index).value = value;
            return;
        }
        chain.push(Entry { key: key.to_owned(), value });
        self.entries += 1;
        if self.entries > self.buckets.len() {
            self.grow();
        }
    }
}

impl HashTable {
    /// The FNV-1a hash, cut down to the size of the table.
    fn bucket_of(&self, key: &str) -> usize {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        key.bytes().fold(2_166_136_261, mix) as usize & (self.buckets.len() - 1)
    }

    /// Costs O(n), but doubling makes it so rare that a put still averages O(1).
    fn grow(&mut self) {
        let doubled = empty_buckets(2 * self.buckets.len(), &self.meter);
        let mut old = std::mem::replace(&mut self.buckets, doubled);
        while let Some(mut chain) = old.pop() {
            while let Some(entry) = chain.pop() {
                self.buckets.get_mut(self.bucket_of(&entry.key)).push(entry);
            }
        }
    }
}

fn empty_buckets(count: usize, meter: &Meter) -> CountingList<Chain> {
    let mut buckets = CountingList::new(meter);
    for _ in 0..count {
        buckets.push(Chain::new(meter));
    }
    buckets
}

/// The index and value of `key` in its chain.
fn find(chain: &Chain, key: &str) -> Option<(usize, i64)> {
    (0..chain.len()).find_map(|index| {
        let entry = chain.get(index);
        (entry.key == key).then_some((index, entry.value))
    })
}

pub type EuropeanBoard = MapBoard<HashTable>;

army_api::export! { board: EuropeanBoard }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_match_the_working_on_paper() {
        let meter = Meter::new();
        let mut table = HashTable::new(&meter);
        assert_eq!(meter.recent_count(), 16);
        // A get reads the bucket and its chain. A put borrows the bucket to change it, for 2.
        assert_eq!((table.get("a"), meter.recent_count()), (None, 1));
        table.put("a", 1);
        assert_eq!(meter.recent_count(), 2 + 1);
        table.put("a", 2);
        assert_eq!(meter.recent_count(), 2 + 1 + 2);
        // "a" and "q" differ by 16, so they share a chain.
        table.put("q", 3);
        assert_eq!(meter.recent_count(), 2 + 1 + 1);
        assert_eq!((table.get("a"), meter.recent_count()), (Some(2), 1 + 1));
        assert_eq!((table.get("q"), meter.recent_count()), (Some(3), 1 + 2));
    }
}
