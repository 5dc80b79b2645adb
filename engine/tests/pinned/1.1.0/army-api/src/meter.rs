use std::cell::Cell;
use std::rc::Rc;

/// Counts the work of an army or a map. Every [`CountingList`](crate::CountingList) made from it
/// charges it, and nothing lowers it.
///
/// In a sealed game the engine counts instructions, and every meter stays at 0.
///
/// A clone is the same meter. Keep one if you make lists after `new`, as a hash table does.
///
/// ```
/// use army_api::{CountingList, Meter};
///
/// let meter = Meter::new();
/// let mut list = CountingList::new(&meter);
/// list.push('a');
/// assert_eq!(meter.recent_count(), 1);
/// list.get(0);
/// assert_eq!((meter.recent_count(), meter.total_count()), (1, 2));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Meter(
    #[cfg(not(target_family = "wasm"))] Rc<Readings>,
    #[cfg(target_family = "wasm")] std::marker::PhantomData<Rc<Readings>>,
);

#[derive(Debug, Default)]
#[cfg_attr(target_family = "wasm", allow(dead_code))]
struct Readings {
    total: Cell<u64>,
    total_at_last_look: Cell<u64>,
    list_bytes: Cell<u64>,
}

impl Meter {
    /// A meter for a unit test. In a game, only the meter that you are given counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// All the work so far.
    #[inline]
    pub fn total_count(&self) -> u64 {
        self.readings().map_or(0, |readings| readings.total.get())
    }

    /// The work since this was last called. Calling it changes nothing in the game.
    pub fn recent_count(&self) -> u64 {
        let total = self.total_count();
        self.readings().map_or(0, |readings| total - readings.total_at_last_look.replace(total))
    }

    #[inline]
    pub(crate) fn charge(&self, cost: usize) {
        if let Some(Readings { total, .. }) = self.readings() {
            total.set(total.get() + cost as u64);
        }
    }

    /// The heap bytes that this meter's lists hold.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn list_bytes(&self) -> u64 {
        self.0.list_bytes.get()
    }

    #[inline]
    pub(crate) fn list_resized(&self, old_bytes: usize, new_bytes: usize) {
        if let Some(Readings { list_bytes, .. }) = self.readings() {
            list_bytes.set(list_bytes.get() + new_bytes as u64 - old_bytes as u64);
        }
    }

    /// A module has none, so that all the counting compiles to nothing.
    #[inline(always)]
    fn readings(&self) -> Option<&Readings> {
        #[cfg(not(target_family = "wasm"))]
        return Some(&self.0);
        #[cfg(target_family = "wasm")]
        return None;
    }
}
