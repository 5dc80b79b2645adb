//! `BlueArmy`: a sorted list. Removing costs O(1). Inserting costs O(log n) to find the place,
//! and O(n) to shift the stronger soldiers along.

#![forbid(unsafe_code)]

mod bot;

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};
use std::hint::select_unpredictable;

/// Soldiers from weakest to strongest, so that removing the strongest shifts nobody.
pub struct SortedList {
    items: CountingList<Strength>,
}

impl PriorityQueue for SortedList {
    fn new(meter: &Meter) -> Self {
        Self { items: CountingList::new(meter) }
    }

    fn insert(&mut self, strength: Strength) {
        // Binary search for the place after all its equals, which shifts the fewest.
        let (mut low, mut high) = (0, self.items.len());
        while low < high {
            let middle = (low + high) / 2;
            let goes_after = *self.items.get(middle) <= strength;
            // An `if` would do the same, but the processor would guess it wrong half the time.
            (low, high) = select_unpredictable(goes_after, (middle + 1, high), (low, middle));
        }
        self.items.insert(low, strength);
    }

    fn remove_max(&mut self) -> Option<Strength> {
        if self.items.is_empty() { None } else { self.items.pop() }
    }

    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

pub type BlueArmy = QueueArmy<SortedList>;

army_api::export! { army: BlueArmy, bot: bot::BlueBot }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_match_the_working_on_paper() {
        let meter = Meter::new();
        let mut list = SortedList::new(&meter);
        // Each cost is the reads of the search, plus 1, plus the soldiers shifted.
        for (strength, reads, shifted) in [(3, 0, 0), (5, 1, 0), (1, 2, 2), (5, 2, 0)] {
            list.insert(strength);
            assert_eq!(meter.recent_count(), reads + 1 + shifted);
        }
        for strength in [5, 5, 3, 1] {
            assert_eq!((list.remove_max(), meter.recent_count()), (Some(strength), 1));
        }
        assert_eq!((list.remove_max(), meter.recent_count()), (None, 0));
    }
}
