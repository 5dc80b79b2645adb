//! The hash table itself, which both interfaces share.
//!
//! Entries are packed in one list, so visiting them is O(n) whatever was removed. A second list of
//! slots finds them by linear probing, and is at most half full.

const FEWEST_SLOTS: usize = 8;

#[derive(Clone)]
pub struct Entry<K, V> {
    pub key: K,
    pub value: V,
    tag: u32,
}

/// The tag settles most mismatches without a look at the entry, and gives the slot's home.
#[derive(Clone, Copy)]
struct Slot {
    tag: u32,
    entry: u32,
}

const VACANT: Slot = Slot { tag: 0, entry: u32::MAX };

impl Slot {
    fn is_vacant(self) -> bool {
        self.entry == VACANT.entry
    }
}

/// Where a key is, until a key is added or removed.
#[derive(Clone, Copy)]
pub struct Found {
    position: usize,
    entry: usize,
}

#[derive(Debug)]
pub struct NoRoom;

#[derive(Clone)]
pub struct Table<K, V> {
    entries: Vec<Entry<K, V>>,
    /// None, or a power of two of them.
    slots: Vec<Slot>,
}

/// Mixes every bit of a hash into every bit of its tag, so that a weak hash makes no clusters.
#[inline]
fn tag_of(hash: u64) -> u32 {
    let mixed = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 32)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

impl<K, V> Table<K, V> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), slots: Vec::new() }
    }

    pub fn entries(&self) -> &[Entry<K, V>] {
        &self.entries
    }

    #[inline]
    pub fn get(&self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<&V> {
        self.find(hash, is_key).map(|found| &self.entries[found.entry].value)
    }

    #[inline]
    pub fn get_mut(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<&mut V> {
        self.find(hash, is_key).map(|found| self.value_mut(found))
    }

    #[inline]
    pub fn value_mut(&mut self, found: Found) -> &mut V {
        &mut self.entries[found.entry].value
    }

    /// Each step is taken for all the keys before the next, so that their cache misses overlap.
    #[inline]
    pub fn get_many<const N: usize>(
        &self,
        hashes: &[u64; N],
        is_key: impl Fn(usize, &K) -> bool,
    ) -> [Option<&V>; N] {
        let Some(mask) = self.slots.len().checked_sub(1) else { return [None; N] };
        let (mut tags, mut slots, mut values) = ([0; N], [VACANT; N], [None; N]);
        tags.iter_mut().zip(hashes).for_each(|(tag, &hash)| *tag = tag_of(hash));
        slots.iter_mut().zip(tags).for_each(|(slot, tag)| *slot = self.slots[tag as usize & mask]);
        for (slot, tag) in slots.iter_mut().zip(tags).filter(|(slot, tag)| slot.tag != *tag) {
            *slot = self.slots[self.probe(tag, |slot| slot.is_vacant() || slot.tag == tag)];
        }
        let entry = |slot: &Slot| self.entries.get(slot.entry as usize);
        std::hint::black_box(
            slots.iter().filter_map(entry).fold(0, |touched, entry| touched ^ entry.tag),
        );
        for (index, value) in values.iter_mut().enumerate() {
            *value = match entry(&slots[index]) {
                Some(entry) if is_key(index, &entry.key) => Some(&entry.value),
                Some(_) => self.get(hashes[index], |key| is_key(index, key)),
                None => None,
            };
        }
        values
    }

    /// Makes sure that the next `add` allocates nothing.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), NoRoom> {
        if 2 * self.entries.len() >= self.slots.len() { self.grow() } else { Ok(()) }
    }

    /// Adds a key that is not there, after `make_room`.
    #[inline]
    pub fn add(&mut self, hash: u64, key: K, value: V) {
        let tag = tag_of(hash);
        self.place(Slot { tag, entry: self.entries.len() as u32 });
        self.entries.push(Entry { key, value, tag });
    }

    pub fn remove(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<Entry<K, V>> {
        self.find(hash, is_key).map(|found| self.take(found))
    }

    pub fn take(&mut self, Found { position, entry: index }: Found) -> Entry<K, V> {
        self.vacate(position);
        let removed = self.entries.swap_remove(index);
        if let Some(moved) = self.entries.get(index) {
            let position = self.probe(moved.tag, |slot| slot.entry as usize == self.entries.len());
            self.slots[position].entry = index as u32;
        }
        removed
    }

    #[inline]
    pub fn find(&self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<Found> {
        if self.slots.is_empty() {
            return None;
        }
        let tag = tag_of(hash);
        let position = self.probe(tag, |slot| {
            slot.is_vacant() || (slot.tag == tag && is_key(&self.entries[slot.entry as usize].key))
        });
        let slot = self.slots[position];
        (!slot.is_vacant()).then_some(Found { position, entry: slot.entry as usize })
    }

    /// The first position, from a tag's home onwards, whose slot is wanted.
    #[inline]
    fn probe(&self, tag: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut position = tag as usize & mask;
        while !is_wanted(self.slots[position]) {
            position = (position + 1) & mask;
        }
        position
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let position = self.probe(slot.tag, Slot::is_vacant);
        self.slots[position] = slot;
    }

    /// Moves later slots back over the gap, so that removals leave no markers to probe past.
    fn vacate(&mut self, mut gap: usize) {
        let mask = self.slots.len() - 1;
        let mut position = (gap + 1) & mask;
        while !self.slots[position].is_vacant() {
            let from_home = position.wrapping_sub(self.slots[position].tag as usize) & mask;
            if from_home >= position.wrapping_sub(gap) & mask {
                self.slots[gap] = self.slots[position];
                gap = position;
            }
            position = (position + 1) & mask;
        }
        self.slots[gap] = VACANT;
    }

    #[cold]
    fn grow(&mut self) -> Result<(), NoRoom> {
        let count = (2 * self.slots.len()).max(FEWEST_SLOTS);
        u32::try_from(count - 1).map_err(|_| NoRoom)?;
        let mut slots = Vec::new();
        slots.try_reserve_exact(count).map_err(|_| NoRoom)?;
        self.entries.try_reserve_exact(count / 2 - self.entries.len()).map_err(|_| NoRoom)?;
        slots.resize(count, VACANT);
        for slot in std::mem::replace(&mut self.slots, slots) {
            if !slot.is_vacant() {
                self.place(slot);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts steps rather than time, so the test is the same on every machine.
    #[test]
    fn weak_hashes_make_no_long_probes() {
        for stride in [1, 1024, 1 << 20, 1 << 32, 1 << 44, 0x1_0000_0001] {
            let mut table = Table::new();
            for key in 0..60_000u64 {
                table.make_room().unwrap();
                table.add(key * stride, key, ());
            }
            let mask = table.slots.len() - 1;
            let filled = table.slots.iter().enumerate().filter(|(_, slot)| !slot.is_vacant());
            let steps: usize = filled
                .map(|(position, slot)| position.wrapping_sub(slot.tag as usize) & mask)
                .sum();
            // Truly random hashes would need 0.42 steps a key at this load.
            assert!(steps < 30_000, "stride {stride}: {steps} steps");
        }
    }
}
