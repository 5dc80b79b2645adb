//! What an army's operations cost, and how often that earned it the advantage.

use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::ops::AddAssign;

/// The calls to one operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// What all of them cost.
    pub cost: u64,
    /// How many of them moved a soldier.
    pub moves: u64,
}

impl Work {
    #[inline(always)]
    pub fn add(&mut self, cost: u64, moved_a_soldier: bool) {
        self.cost += cost;
        self.moves += u64::from(moved_a_soldier);
    }

    pub fn mean(self) -> f64 {
        self.cost as f64 / self.moves.max(1) as f64
    }
}

/// Stores hold these in postcard's encoding, so nothing here may change or be reordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub insert: Work,
    pub remove: Work,
    pub battles: u64,
    pub advantages: u64,
}

impl Effort {
    /// The share of its battles in which it had the advantage.
    pub fn advantage_share(&self) -> f64 {
        self.advantages as f64 / self.battles.max(1) as f64
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in [(&mut self.insert, other.insert), (&mut self.remove, other.remove)] {
            ours.cost = ours.cost.saturating_add(theirs.cost);
            ours.moves += theirs.moves;
        }
        self.battles += other.battles;
        self.advantages += other.advantages;
    }
}

/// A mean insertion plus a mean removal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Average {
    pub insert: Work,
    pub remove: Work,
}

impl Average {
    /// For showing. Battles are decided by [`Self::compare`].
    pub fn value(self) -> f64 {
        self.insert.mean() + self.remove.mean()
    }

    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        compare_fractions(self.fraction(), other.fraction())
    }

    #[inline]
    fn fraction(self) -> [u128; 2] {
        let [inserts, removals] =
            [self.insert, self.remove].map(|work| u128::from(work.moves.max(1)));
        let [insert_cost, remove_cost] =
            [self.insert, self.remove].map(|work| u128::from(work.cost));
        [(insert_cost * removals).saturating_add(remove_cost * inserts), inserts * removals]
    }
}

/// Exact at any size: if the cross products are too large, it takes a step of Euclid's algorithm.
fn compare_fractions([a, b]: [u128; 2], [c, d]: [u128; 2]) -> Ordering {
    if let (Some(left), Some(right)) = (a.checked_mul(d), c.checked_mul(b)) {
        return left.cmp(&right);
    }
    (a / b).cmp(&(c / d)).then_with(|| match (a % b, c % d) {
        (left @ 0, right) | (left, right @ 0) => left.cmp(&right),
        (left, right) => compare_fractions([d, right], [b, left]),
    })
}

#[test]
fn averages_that_floating_point_cannot_part_are_compared_exactly() {
    let average = |[a, b, c, d]: [u64; 4]| Average {
        insert: Work { cost: a, moves: b },
        remove: Work { cost: c, moves: d },
    };
    let compare = |first, second| average(first).compare(average(second));
    assert_eq!(compare([1, 10, 2, 10], [3, 10, 0, 0]), Ordering::Equal);
    assert_eq!(compare([7, 0, 0, 0], [13, 2, 1, 2]), Ordering::Equal);
    let (cost, moves) = (u64::MAX / 2, (1 << 40) + 1);
    assert_eq!(
        compare([cost, moves, cost, moves], [2 * cost, 2 * moves, cost, moves]),
        Ordering::Equal
    );
    assert_eq!(compare([cost, moves, cost, moves], [cost, moves, cost + 1, moves]), Ordering::Less);
    assert_eq!(
        compare([cost + 1, moves, cost - 1, moves + 1], [cost, moves, cost, moves + 1]),
        Ordering::Greater
    );
}
