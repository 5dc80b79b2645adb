//! A hash map for Rust, with a C interface in `include/gmap.h`.
//!
//! ```
//! use gmap::GMap;
//!
//! let mut units = GMap::new();
//! units.insert("north".to_owned(), 3);
//! assert_eq!(units.insert("north".to_owned(), 4), Some(3));
//! assert_eq!(units.get("north"), Some(&4));
//! assert_eq!(units.remove("north"), Some(4));
//! assert!(units.is_empty());
//! ```

#![deny(missing_docs)]

#[allow(unsafe_code)]
mod c;
mod marks;
mod table;

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash, RandomState};
use table::Table;

/// A hash map of up to 2^31 entries.
///
/// Lookups, insertions and removals take expected O(1) time, and at worst O(n). Iterating takes
/// O(n) in the entries that it has now, however many it once had. A weak hash, such as the
/// identity, does no harm as long as different keys mostly get different hashes.
#[derive(Clone)]
pub struct GMap<K, V, S = RandomState> {
    table: Table<K, V>,
    hasher: S,
}

impl<K, V> GMap<K, V> {
    /// An empty map. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<K, V, S: Default> Default for GMap<K, V, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<K, V, S> GMap<K, V, S> {
    /// An empty map that hashes its keys with `hasher`.
    pub fn with_hasher(hasher: S) -> Self {
        Self { table: Table::new(), hasher }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.table.entries().len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every key with its value, in no fixed order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> {
        self.table.entries().iter().map(|entry| (&entry.key, &entry.value))
    }

    /// Every key, in no fixed order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.iter().map(|(key, _)| key)
    }
}

impl<K: Hash + Eq, V, S: BuildHasher> GMap<K, V, S> {
    /// Gives `key` a value, and returns the one that it had.
    ///
    /// # Panics
    ///
    /// If there is no memory for a new entry.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let hash = self.hasher.hash_one(&key);
        if let Some(old) = self.table.get_mut(hash, |known| *known == key) {
            return Some(std::mem::replace(old, value));
        }
        self.table.make_room().expect("there is memory for another entry");
        self.table.add(hash, key, value);
        None
    }

    /// The value of `key`.
    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.table.get(self.hasher.hash_one(key), |known| known.borrow() == key)
    }

    /// The values of several keys. In a map too large for the cache, this is faster than a `get`
    /// for each.
    #[inline]
    pub fn get_many<Q: Hash + Eq + ?Sized, const N: usize>(&self, keys: [&Q; N]) -> [Option<&V>; N]
    where
        K: Borrow<Q>,
    {
        let mut hashes = [0; N];
        hashes.iter_mut().zip(keys).for_each(|(hash, key)| *hash = self.hasher.hash_one(key));
        self.table.get_many(&hashes, |index, known| known.borrow() == keys[index])
    }

    /// The value of `key`, to change.
    pub fn get_mut<Q: Hash + Eq + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.table.get_mut(self.hasher.hash_one(key), |known| known.borrow() == key)
    }

    /// Whether `key` has a value.
    pub fn contains_key<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get(key).is_some()
    }

    /// Takes `key` out, and returns its value.
    #[inline]
    pub fn remove<Q: Hash + Eq + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let entry = self.table.remove(self.hasher.hash_one(key), |known| known.borrow() == key)?;
        Some(entry.value)
    }
}

impl<K: fmt::Debug, V: fmt::Debug, S> fmt::Debug for GMap<K, V, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
