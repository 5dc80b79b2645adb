//! Branch and bound over a range of counts for each battlefield.
//!
//! More units never do worse, so no allocation in a set of ranges beats more entries than their top
//! ends do. A set that might beat the best so far has one of its ranges halved, and the units that
//! are then left narrow the others.

use super::climb::climb;
use super::ranges::Ranges;
use crate::field::{Field, Ranking};
use crate::lanes::{Chunk, Counter, Lane, Vectors, WIDTH, gain};
use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Enough to share between threads evenly.
const BRANCHES: usize = 256;

struct Battlefield<L> {
    value: L,
    theirs: Vec<Chunk<L>>,
    worth_trying: Vec<u32>,
    /// How many entries have fewer units than each multiple of `1 << shift`.
    below: Vec<u64>,
    shift: u32,
}

impl<L: Lane> Battlefield<L> {
    fn new(field: &Field, index: usize) -> Self {
        // The last chunk is padded with opponents that nobody can match.
        let mut theirs = vec![Chunk([L::MAX; WIDTH]); field.entries().div_ceil(WIDTH)];
        let lanes = theirs.iter_mut().flat_map(|chunk| &mut chunk.0);
        lanes.zip(field.allocations()).for_each(|(lane, entry)| *lane = L::of(entry[index].into()));
        let (column, shift) = (field.column(index), field.units.ilog2().saturating_sub(10));
        let below = (0..=(field.units >> shift) + 1)
            .map(|step| column.entries_below(step << shift))
            .collect();
        Self {
            value: L::of(column.value.into()),
            theirs,
            worth_trying: column.counts_worth_trying(field.units),
            below,
            shift,
        }
    }

    /// How much a range leaves undecided: its width, its entries and its value. Of the measures that
    /// were tried on real contests, halving by this one gave the smallest trees.
    fn doubt(&self, least: u32, most: u32) -> f32 {
        let entries = self.below[(most >> self.shift) as usize + 1]
            - self.below[(least >> self.shift) as usize];
        (most - least) as f32 * (entries as i64 * self.value.into()) as f32
    }
}

struct Search<'a, L> {
    battlefields: Vec<Battlefield<L>>,
    units: u32,
    counts_ties: bool,
    vectors: Vectors,
    must_stop: &'a (dyn Fn() -> bool + Sync),
    /// The `merit` of `best`, to read without the lock.
    best_merit: AtomicU64,
    best: Mutex<Vec<u32>>,
}

/// Every entry's margin against an allocation, which is changed a battlefield at a time.
struct Margins<L> {
    allocation: Vec<u32>,
    chunks: Vec<Chunk<L>>,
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
            .map(|index| Battlefield::<L>::new(field, index))
            .collect(),
        units: field.units,
        counts_ties: ranking == Ranking::Score,
        vectors: Vectors::widest(),
        must_stop,
        best_merit: AtomicU64::default(),
        best: Mutex::default(),
    };
    let mut margins = search.margins();
    let (key, start) = climb(
        field,
        |allocation| search.key_of(allocation.iter().copied(), &mut margins),
        must_stop,
    );
    let search = Search { best_merit: merit(key, 0).into(), best: start.into(), ..search };

    let branches = search.branches();
    let (next, unfinished) = (AtomicUsize::new(0), AtomicU64::new(0));
    let work = || {
        let mut margins = search.margins();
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
    fn branches(&self) -> Vec<(usize, Ranges)> {
        let mut all = Ranges(vec![[0, self.units]; self.battlefields.len()]);
        all.narrow(self.units);
        let (mut branches, mut margins) = (vec![all], self.margins());
        for _ in 0..BRANCHES.ilog2() {
            let split = |mut ranges: Ranges| {
                let mut lower = ranges.clone();
                [self.halve(&mut ranges, &mut lower).then_some(lower), Some(ranges)]
            };
            branches = branches.into_iter().flat_map(split).flatten().collect();
        }
        branches.sort_by_cached_key(|ranges| Reverse(self.key_of(ranges.tops(), &mut margins)));
        (1..).zip(branches).collect()
    }

    /// Splits the range of most doubt, at a count that can change a result, between `upper` and its copy
    /// `lower`. Returns false if there is no such count, so that every allocation in them is as good.
    fn halve(&self, upper: &mut Ranges, lower: &mut Ranges) -> bool {
        let mut chosen = None;
        for (index, (battlefield, &[least, most])) in
            self.battlefields.iter().zip(&upper.0).enumerate()
        {
            let doubt = battlefield.doubt(least, most);
            if least < most && chosen.is_none_or(|(highest, _, _)| doubt > highest) {
                let counts = &battlefield.worth_trying;
                let above = counts.partition_point(|&count| count <= least.midpoint(most));
                let near_middle = [counts.get(above), counts.get(above - 1)].into_iter().flatten();
                chosen = near_middle
                    .copied()
                    .find(|&count| least < count && count <= most)
                    .map(|count| (doubt, index, count))
                    .or(chosen);
            }
        }
        let Some((_, index, count)) = chosen else { return false };
        (lower.0[index][1], upper.0[index][0]) = (count - 1, count);
        [lower, upper].into_iter().for_each(|ranges| ranges.narrow(self.units));
        true
    }

    /// Returns the highest bound of what it had to leave unexplored, or 0.
    fn explore(&self, ranges: Ranges, branch: usize, margins: &mut Margins<L>) -> u64 {
        // Ranges above the top of the stack are kept, so that the search allocates nothing.
        let (mut stack, mut depth) = (vec![ranges], 1);
        while depth > 0 {
            if (self.must_stop)() {
                return stack[..depth]
                    .iter()
                    .map(|ranges| self.key_of(ranges.tops(), margins))
                    .max()
                    .unwrap_or(0);
            }
            let merit = merit(self.key_of(stack[depth - 1].tops(), margins), branch);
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

    /// For an allocation of nothing.
    fn margins(&self) -> Margins<L> {
        let mut chunks = vec![Chunk([L::ZERO; WIDTH]); self.battlefields[0].theirs.len()];
        for Battlefield { value, theirs, .. } in &self.battlefields {
            let lanes = chunks
                .iter_mut()
                .zip(theirs)
                .flat_map(|(margins, theirs)| margins.0.iter_mut().zip(&theirs.0));
            lanes.for_each(|(margin, &theirs)| *margin = *margin + gain(L::ZERO, theirs, *value));
        }
        Margins { allocation: vec![0; self.battlefields.len()], chunks }
    }

    /// Moves `margins` to an allocation, which may overspend, and ranks it.
    fn key_of(&self, allocation: impl Iterator<Item = u32>, margins: &mut Margins<L>) -> u64 {
        self.vectors.run(
            #[inline(always)]
            || {
                for ((battlefield, old), new) in
                    self.battlefields.iter().zip(&mut margins.allocation).zip(allocation)
                {
                    if *old == new {
                        continue;
                    }
                    let (old, new, value) = (
                        L::of(std::mem::replace(old, new).into()),
                        L::of(new.into()),
                        battlefield.value,
                    );
                    for (margins, theirs) in margins.chunks.iter_mut().zip(&battlefield.theirs) {
                        let (mut moved, theirs) = (margins.0, theirs.0);
                        for lane in 0..WIDTH {
                            moved[lane] = moved[lane] - gain(old, theirs[lane], value)
                                + gain(new, theirs[lane], value);
                        }
                        margins.0 = moved;
                    }
                }
                let mut key = 0;
                for chunks in margins.chunks.chunks(Counter::MOST_CHUNKS) {
                    let mut counter = Counter::new();
                    for chunk in chunks {
                        counter.add(&chunk.0);
                    }
                    let [wins, ties] = counter.totals();
                    key += 2 * u64::from(wins) + if self.counts_ties { ties.into() } else { 0 };
                }
                key
            },
        )
    }
}
