//! `RedArmy`: a binary heap. Inserting and removing each cost O(log n).

#![forbid(unsafe_code)]

mod bot;

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

/// A complete binary tree in a list. The children of `i` are `2i + 1` and `2i + 2`, and neither
/// is stronger than `i`.
///
/// A swap costs 4, so the heap moves a hole instead: each level then costs one `set`.
pub struct Heap {
    items: CountingList<Strength>,
}

impl PriorityQueue for Heap {
    fn new(meter: &Meter) -> Self {
        Self { items: CountingList::new(meter) }
    }

    fn insert(&mut self, strength: Strength) {
        let end = self.items.len();
        self.items.push(strength);

        // Weaker parents move down into the hole.
        let mut hole = end;
        while hole > 0 {
            let parent = (hole - 1) / 2;
            let above = *self.items.get(parent);
            if above >= strength {
                break;
            }
            self.items.set(hole, above);
            hole = parent;
        }
        if hole != end {
            self.items.set(hole, strength);
        }
    }

    fn remove_max(&mut self) -> Option<Strength> {
        if self.items.is_empty() {
            return None;
        }
        let last = self.items.pop()?;
        if self.items.is_empty() {
            return Some(last);
        }
        let strongest = *self.items.get(0);

        // Stronger children move up into the hole, until `last` fits there.
        let mut hole = 0;
        while let Some((child, below)) = self.stronger_child(hole) {
            if below <= last {
                break;
            }
            self.items.set(hole, below);
            hole = child;
        }
        self.items.set(hole, last);
        Some(strongest)
    }

    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl Heap {
    /// The index and strength of the stronger child of `parent`, if it has any.
    fn stronger_child(&self, parent: usize) -> Option<(usize, Strength)> {
        let (left, right) = (2 * parent + 1, 2 * parent + 2);
        if right < self.items.len() {
            let (on_left, on_right) = (*self.items.get(left), *self.items.get(right));
            let child = if on_right > on_left { right } else { left };
            Some((child, on_left.max(on_right)))
        } else if left < self.items.len() {
            Some((left, *self.items.get(left)))
        } else {
            None
        }
    }
}

pub type RedArmy = QueueArmy<Heap>;

army_api::export! { army: RedArmy, bot: bot::RedBot }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_match_the_working_on_paper() {
        let meter = Meter::new();
        let mut heap = Heap::new(&meter);
        // A push; a push and a look at the parent; the same, and two sets to rise above it.
        for (strength, cost) in [(3, 1), (1, 2), (5, 4)] {
            heap.insert(strength);
            assert_eq!(meter.recent_count(), cost);
        }
        // [5, 1, 3]: pop 3, read 5, read the one child, set 3 at the root.
        assert_eq!((heap.remove_max(), meter.recent_count()), (Some(5), 4));
        assert_eq!((heap.remove_max(), meter.recent_count()), (Some(3), 3));
        assert_eq!((heap.remove_max(), meter.recent_count()), (Some(1), 1));
        assert_eq!((heap.remove_max(), meter.recent_count()), (None, 0));
    }
}
