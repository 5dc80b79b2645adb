//! Branch and bound over a range of counts for each battlefield.
//!
//! More units never do worse, so no allocation in a set of ranges beats more entries than their top
//! ends do. A set that might beat the best so far has one of its ranges halved, and the units that
//! are then left narrow the others.

use super::climb::climb;
use super::margins::{Margins, Ranker};
use super::ranges::Ranges;
use crate::field::{Field, Ranking};
use crate::lanes::Lane;
use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// A few branches hold most of the work, so it takes many to share it evenly between threads.
const BRANCHES: RangeInclusive<usize> = 256..=65_536;
/// Each branch is ranked before the search can be stopped, which may compare this many counts.
const BRANCHING_EFFORT: usize = 1_000_000_000;

struct Battlefield {
    value: u32,
    worth_trying: Vec<u32>,
    /// How many entries have fewer units than each multiple of `1 << shift`.
    below: Vec<u64>,
    shift: u32,
}

impl Battlefield {
    fn new(field: &Field, index: usize) -> Self {
        let (column, shift) = (field.column(index), field.units.ilog2().saturating_sub(10));
        let below = (0..=(field.units >> shift) + 1)
            .map(|step| column.entries_below(step << shift))
            .collect();
        Self {
            value: column.value,
            worth_trying: column.counts_worth_trying(field.units),
            below,
            shift,
        }
    }

    /// How much a range leaves undecided: its width, its entries and its value. Of the measures that
    /// were tried on real contests, halving by this one gave the smallest trees.
    fn doubt(&self, [least, most]: [u32; 2]) -> u64 {
        let entries = self.below[(most >> self.shift) as usize + 1]
            - self.below[(least >> self.shift) as usize];
        (entries * u64::from(self.value)).saturating_mul((most - least).into())
    }

    /// A count near the middle of a range, and above its least, that can change a result.
    fn middle(&self, [least, most]: [u32; 2]) -> Option<u32> {
        let counts = &self.worth_trying;
        let above = counts.partition_point(|&count| count <= least.midpoint(most));
        let nearest = [counts.get(above), counts.get(above - 1)].into_iter().flatten();
        nearest.copied().find(|&count| least < count && count <= most)
    }
}

struct Search<'a, L> {
    battlefields: Vec<Battlefield>,
    units: u32,
    ranker: Ranker<L>,
    must_stop: &'a (dyn Fn() -> bool + Sync),
    /// The `merit` of `best`, to read without the lock.
    best_merit: AtomicU64,
    best: Mutex<Vec<u32>>,
}

/// Between equal keys the earlier branch wins, so that the answer does not depend on the threads.
fn merit(key: u64, branch: usize) -> u64 {
    key << 32 | u64::from(u32::MAX - branch as u32)
}

/// Returns the best allocation that it found, and a key that none can beat.
pub fn search<L: Lane>(
    field: &Field,
    ranking: Ranking,
    threads: usize,
    must_stop: &(dyn Fn() -> bool + Sync),
) -> (Vec<u32>, u64) {
    let search = Search {
        battlefields: (0..field.battlefields.count())
            .map(|index| Battlefield::new(field, index))
            .collect(),
        units: field.units,
        ranker: Ranker::<L>::new(field, ranking),
        must_stop,
        best_merit: AtomicU64::default(),
        best: Mutex::default(),
    };
    let mut margins = search.ranker.margins();
    let key_of =
        |allocation: &[u32]| search.ranker.key_of(allocation.iter().copied(), &mut margins);
    let (key, start) = climb(field, key_of, must_stop);
    let search = Search { best_merit: merit(key, 0).into(), best: start.into(), ..search };

    let affordable = BRANCHING_EFFORT / field.counts.len().max(1000 * field.battlefields.count());
    let branches = search.branches(affordable.clamp(*BRANCHES.start(), *BRANCHES.end()));
    let (next, unfinished) = (AtomicUsize::new(0), AtomicU64::new(0));
    let work = || {
        let mut margins = search.ranker.margins();
        while let Some((branch, ranges)) = branches.get(next.fetch_add(1, Relaxed)) {
            unfinished.fetch_max(search.explore(ranges.clone(), *branch, &mut margins), Relaxed);
        }
    };
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let bound = unfinished.into_inner().max(search.best_merit.into_inner() >> 32);
    (search.best.into_inner().expect("no thread panicked"), bound)
}

impl<L: Lane> Search<'_, L> {
    /// The top of the tree, numbered from 1 with the most promising first.
    fn branches(&self, most: usize) -> Vec<(usize, Ranges)> {
        let mut all = Ranges(vec![[0, self.units]; self.battlefields.len()]);
        all.narrow(self.units);
        let (mut branches, mut margins) = (vec![all], self.ranker.margins());
        for _ in 0..most.ilog2() {
            let split = |mut ranges: Ranges| {
                let mut lower = ranges.clone();
                [self.halve(&mut ranges, &mut lower).then_some(lower), Some(ranges)]
            };
            branches = branches.into_iter().flat_map(split).flatten().collect();
        }
        branches
            .sort_by_cached_key(|ranges| Reverse(self.ranker.key_of(ranges.tops(), &mut margins)));
        (1..).zip(branches).collect()
    }

    /// Splits the range of most doubt, at a count that can change a result, between `upper` and its copy
    /// `lower`. Returns false if there is no such count, so that every allocation in them is as good.
    fn halve(&self, upper: &mut Ranges, lower: &mut Ranges) -> bool {
        let split = |index: usize| Some((index, self.battlefields[index].middle(upper.0[index])?));
        let doubt = |&index: &usize| self.battlefields[index].doubt(upper.0[index]);
        let all = (0..self.battlefields.len()).rev();
        // The first try seldom fails, and it spares a search of each battlefield's counts.
        let chosen = all
            .clone()
            .max_by_key(doubt)
            .and_then(split)
            .or_else(|| all.filter_map(split).max_by_key(|(index, _)| doubt(index)));
        let Some((index, count)) = chosen else { return false };
        (lower.0[index][1], upper.0[index][0]) = (count - 1, count);
        [lower, upper].into_iter().for_each(|ranges| ranges.narrow(self.units));
        true
    }

    /// Returns the highest bound of what it had to leave unexplored, or 0.
    fn explore(&self, ranges: Ranges, branch: usize, margins: &mut Margins<L>) -> u64 {
        let mut bound = |ranges: &Ranges| self.ranker.key_of(ranges.tops(), margins);
        // Ranges above the top of the stack are kept, so that the search allocates nothing.
        let (mut stack, mut depth) = (vec![ranges], 1);
        while depth > 0 {
            if (self.must_stop)() {
                return stack[..depth].iter().map(bound).max().unwrap_or(0);
            }
            let merit = merit(bound(&stack[depth - 1]), branch);
            if merit <= self.best_merit.load(Relaxed) {
                depth -= 1;
                continue;
            }
            if depth == stack.len() {
                stack.push(Ranges(Vec::new()));
            }
            let [ranges, lower, ..] = &mut stack[depth - 1..] else {
                unreachable!("there is room")
            };
            lower.0.clone_from(&ranges.0);
            if self.halve(ranges, lower) {
                depth += 1;
            } else {
                let mut best = self.best.lock().expect("no thread panicked");
                if self.best_merit.fetch_max(merit, Relaxed) < merit {
                    *best = ranges.any_allocation(self.units);
                }
                depth -= 1;
            }
        }
        0
    }
}
