//! The hash table itself, which both interfaces share.
//!
//! Entries are packed in one list, so visiting them is O(n) whatever was removed. Slots find them by
//! linear probing, a group at a time, and are at most half full. A slot's mark is kept apart from its
//! entry's index, so a key that is not there seldom costs more than one word of a small list.

use crate::marks::{GROUP, Marks};
use std::hint::black_box;

#[derive(Clone)]
pub struct Entry<K, V> {
    pub key: K,
    pub value: V,
}

/// The way back from an entry to its slot.
#[derive(Clone, Copy)]
struct Link {
    tag: u32,
    slot: u32,
}

/// The entry of each marked slot in a group. Aligned, so that they share a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Indices([u32; GROUP]);

/// Where a key is, until a key is added or removed.
#[derive(Clone, Copy)]
pub struct Found {
    slot: usize,
    entry: usize,
}

#[derive(Debug)]
pub struct NoRoom;

#[derive(Clone)]
pub struct Table<K, V> {
    entries: Vec<Entry<K, V>>,
    /// One for each entry.
    links: Vec<Link>,
    /// These two have one for each group: none, or a power of two.
    marks: Vec<Marks>,
    indices: Vec<Indices>,
}

/// Mixes every bit of a hash into every bit of its tag, so that a weak hash makes no clusters. The
/// low bits give the home group, and the high ones the mark.
#[inline]
fn tag_of(hash: u64) -> u32 {
    let mixed = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 32)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

impl<K, V> Table<K, V> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), links: Vec::new(), marks: Vec::new(), indices: Vec::new() }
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
        let mut values = [None; N];
        if self.entries.is_empty() {
            return values;
        }
        // The first likely slot is nearly always right. With none, any entry will do as a guess.
        let (mut slots, mut guesses) = ([0; N], [0; N]);
        for (slot, &hash) in slots.iter_mut().zip(hashes) {
            let (tag, home) = (tag_of(hash), self.wrapped(tag_of(hash) as usize));
            *slot = home * GROUP + self.marks[home].likely(tag).next().unwrap_or(0);
        }
        guesses.iter_mut().zip(slots).for_each(|(guess, slot)| *guess = self.entry_in(slot));
        for (at, value) in values.iter_mut().enumerate() {
            let guess = self.entries.get(guesses[at]);
            *value = guess.filter(|entry| is_key(at, &entry.key)).map(|entry| &entry.value);
        }
        for (at, value) in values.iter_mut().enumerate().filter(|(_, value)| value.is_none()) {
            *value = self.get(hashes[at], |key| is_key(at, key));
        }
        values
    }

    /// Makes sure that the next `add` allocates nothing.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), NoRoom> {
        if self.entries.len() >= self.marks.len() * GROUP / 2 { self.grow() } else { Ok(()) }
    }

    /// Adds a key that is not there, after `make_room`.
    #[inline]
    pub fn add(&mut self, hash: u64, key: K, value: V) {
        let tag = tag_of(hash);
        let slot = self.place(tag, self.entries.len());
        self.links.push(Link { tag, slot });
        self.entries.push(Entry { key, value });
    }

    #[inline]
    pub fn remove(&mut self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<Entry<K, V>> {
        self.find(hash, is_key).map(|found| self.take(found))
    }

    #[inline]
    pub fn take(&mut self, Found { slot, entry }: Found) -> Entry<K, V> {
        // The last entry takes its place in the list.
        let last = self.links[self.links.len() - 1].slot as usize;
        self.indices[last / GROUP].0[last % GROUP] = entry as u32;
        self.links.swap_remove(entry);
        if self.marks[slot / GROUP].is_full() {
            self.close_up(slot);
        } else {
            self.marks[slot / GROUP].clear(slot % GROUP);
        }
        self.entries.swap_remove(entry)
    }

    #[inline]
    pub fn find(&self, hash: u64, is_key: impl Fn(&K) -> bool) -> Option<Found> {
        let tag = tag_of(hash);
        let mut group = self.wrapped(tag as usize);
        loop {
            let marks = self.marks.get(group)?;
            for place in marks.likely(tag) {
                // This load need not wait for the marks, and it fetches the line that the next needs.
                black_box(self.indices[group].0[0]);
                let entry = self.indices[group].0[place] as usize;
                if is_key(&self.entries[entry].key) {
                    return Some(Found { slot: group * GROUP + place, entry });
                }
            }
            if !marks.is_full() {
                return None;
            }
            group = self.wrapped(group + 1);
        }
    }

    #[inline]
    fn wrapped(&self, group: usize) -> usize {
        group & self.marks.len().wrapping_sub(1)
    }

    #[inline]
    fn entry_in(&self, slot: usize) -> usize {
        self.indices[slot / GROUP].0[slot % GROUP] as usize
    }

    /// Gives an entry the first vacant slot from its home group onwards.
    #[inline]
    fn place(&mut self, tag: u32, entry: usize) -> u32 {
        let mut group = self.wrapped(tag as usize);
        loop {
            if let Some(place) = self.marks[group].vacant().next() {
                self.marks[group].set(place, tag);
                self.indices[group].0[place] = entry as u32;
                return (group * GROUP + place) as u32;
            }
            group = self.wrapped(group + 1);
        }
    }

    /// Vacates a slot of a full group. Entries that passed over it move back, so that removals leave
    /// no markers to probe past.
    #[cold]
    fn close_up(&mut self, mut gap: usize) {
        let mut group = gap / GROUP;
        while self.marks[group].is_full() {
            group = self.wrapped(group + 1);
            let steps_from = |start: usize| self.wrapped(group.wrapping_sub(start));
            let passed_the_gap = |&slot: &usize| {
                steps_from(self.links[self.entry_in(slot)].tag as usize) >= steps_from(gap / GROUP)
            };
            let mut slots = self.marks[group].taken().map(|place| group * GROUP + place);
            if let Some(slot) = slots.find(passed_the_gap) {
                let entry = self.entry_in(slot);
                self.marks[gap / GROUP].set(gap % GROUP, self.links[entry].tag);
                self.indices[gap / GROUP].0[gap % GROUP] = entry as u32;
                self.links[entry].slot = gap as u32;
                gap = slot;
            }
        }
        self.marks[gap / GROUP].clear(gap % GROUP);
    }

    #[cold]
    fn grow(&mut self) -> Result<(), NoRoom> {
        let groups = (2 * self.marks.len()).max(1);
        u32::try_from(groups * GROUP - 1).map_err(|_| NoRoom)?;
        let more = groups * GROUP / 2 - self.entries.len();
        self.entries.try_reserve_exact(more).map_err(|_| NoRoom)?;
        self.links.try_reserve_exact(more).map_err(|_| NoRoom)?;
        (self.marks, self.indices) =
            (filled(groups, Marks::VACANT)?, filled(groups, Indices([0; GROUP]))?);
        for entry in 0..self.links.len() {
            self.links[entry].slot = self.place(self.links[entry].tag, entry);
        }
        Ok(())
    }
}

fn filled<T: Copy>(count: usize, item: T) -> Result<Vec<T>, NoRoom> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| NoRoom)?;
    items.resize(count, item);
    Ok(items)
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
            let steps_of = |link: &Link| {
                table.wrapped((link.slot as usize / GROUP).wrapping_sub(link.tag as usize))
            };
            let steps: usize = table.links.iter().map(steps_of).sum();
            // Truly random hashes would need about 0.006 steps a key at this load.
            assert!(steps < 600, "stride {stride}: {steps} steps");
        }
    }
}
