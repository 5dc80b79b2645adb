use std::cell::Cell;
use std::rc::Rc;

/// Counts the work of an army or a map. Every [`CountingList`](crate::CountingList) made from it
/// charges it, and nothing lowers it.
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
pub struct Meter(Rc<Readings>);

#[derive(Debug, Default)]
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
        self.0.total.get()
    }

    /// The work since this was last called. Calling it changes nothing in the game.
    pub fn recent_count(&self) -> u64 {
        self.total_count() - self.0.total_at_last_look.replace(self.total_count())
    }

    #[inline]
    pub(crate) fn charge(&self, cost: usize) {
        self.0.total.set(self.total_count() + cost as u64);
    }

    /// The heap bytes that this meter's lists hold.
    pub(crate) fn list_bytes(&self) -> u64 {
        self.0.list_bytes.get()
    }

    #[inline]
    pub(crate) fn list_resized(&self, old_bytes: usize, new_bytes: usize) {
        self.0.list_bytes.set(self.list_bytes() + new_bytes as u64 - old_bytes as u64);
    }
}
