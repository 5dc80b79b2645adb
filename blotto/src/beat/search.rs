//! Branch and bound over the battlefields, from the most valuable.
//!
//! A branch's bound counts the entries that could each still be beaten, if all the units that are
//! left were spent against that entry alone. That is looked up, for a vector of entries at a time.

use super::climb::climb;
use crate::field::{Field, Ranking};
use crate::lanes::{Chunk, Counter, Lane, Vectors, WIDTH, gain};
use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Past either of these, the units left are looked up in coarser lots, which weakens the bound.
const MOST_LOTS: usize = 256;
const TABLE_BYTES: usize = 256 << 20;
/// Enough branches to share between threads evenly.
const FEWEST_BRANCHES: usize = 200;

/// One battlefield, in the order of the search.
struct Level<L> {
    battlefield: usize,
    value: L,
    theirs: Vec<Chunk<L>>,
    worth_trying: Vec<u32>,
    /// By lots left after this battlefield: the best margin that the later ones can add, by entry.
    reach: Vec<Vec<Chunk<L>>>,
}

struct Search<'a, L> {
    levels: Vec<Level<L>>,
    field: &'a Field,
    lot: u32,
    counts_ties: bool,
    vectors: Vectors,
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
    let (key, start) = climb(field, ranking, must_stop);
    let bytes_a_lot =
        field.battlefields.count() * field.entries().div_ceil(WIDTH) * size_of::<Chunk<L>>();
    let lot = (field.units + 1).div_ceil((TABLE_BYTES / bytes_a_lot).clamp(1, MOST_LOTS) as u32);
    let Some(levels) = levels::<L>(field, lot, must_stop) else {
        return (start, 2 * field.entries() as u64);
    };
    let (counts_ties, vectors) = (ranking == Ranking::Score, Vectors::widest());
    let search = Search {
        levels,
        field,
        lot,
        counts_ties,
        vectors,
        must_stop,
        best_merit: merit(key, 0).into(),
        best: start.into(),
    };

    let branches = search.branches();
    let (next, unfinished) = (AtomicUsize::new(0), AtomicU64::new(0));
    let work = || {
        let mut margins = search.first_margins();
        loop {
            let branch = next.fetch_add(1, Relaxed) + 1;
            let Some((bound, counts)) =
                branches.get(branch - 1).filter(|(bound, _)| search.could_improve(*bound, branch))
            else {
                return;
            };
            search.follow(counts, &mut margins);
            if search.descend(&mut counts.clone(), &mut margins[counts.len()..], branch).is_none() {
                unfinished.fetch_max(*bound, Relaxed);
                return;
            }
        }
    };
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let bound = unfinished.into_inner().max(search.best_merit.into_inner() >> 32);
    (search.best.into_inner().expect("no thread panicked"), bound)
}

fn levels<L: Lane>(field: &Field, lot: u32, must_stop: &dyn Fn() -> bool) -> Option<Vec<Level<L>>> {
    let mut order: Vec<usize> = (0..field.battlefields.count()).collect();
    order.sort_by_key(|&battlefield| field.battlefields.values()[battlefield]);
    let (chunks, lots) = (field.entries().div_ceil(WIDTH), (field.units / lot) as usize + 1);
    let mut reach = vec![vec![[L::ZERO; WIDTH]; chunks]; lots];
    let mut levels = Vec::new();
    for battlefield in order {
        if must_stop() {
            return None;
        }
        // The last chunk is padded with opponents that nobody can match.
        let mut theirs = vec![[L::MAX; WIDTH]; chunks];
        theirs
            .as_flattened_mut()
            .iter_mut()
            .zip(field.allocations())
            .for_each(|(lane, entry)| *lane = L::of(entry[battlefield].into()));
        let column = field.column(battlefield);
        let value = L::of(column.value.into());

        // Costs are rounded down to lots, so that the bound is never too low.
        let mut with_this = reach.clone();
        for (left, row) in with_this.iter_mut().enumerate() {
            for (entry, (best, &count)) in
                row.as_flattened_mut().iter_mut().zip(theirs.as_flattened()).enumerate()
            {
                let after_paying = |units: i64| {
                    Some(
                        reach[left.checked_sub((units / i64::from(lot)) as usize)?].as_flattened()
                            [entry],
                    )
                };
                let matched = (entry < field.entries()).then(|| {
                    after_paying(count.into())
                        .max(after_paying(count.into() + 1).map(|rest| rest + value))
                });
                *best =
                    matched.flatten().map_or(*best - value, |matched| matched.max(*best - value));
            }
        }
        levels.push(Level {
            battlefield,
            value,
            theirs,
            worth_trying: column.counts_worth_trying(field.units),
            reach,
        });
        reach = with_this;
    }
    levels.reverse();
    Some(levels)
}

impl<L: Lane> Search<'_, L> {
    /// For each depth, every entry's margin on the battlefields before it.
    fn first_margins(&self) -> Vec<Vec<Chunk<L>>> {
        vec![vec![[L::ZERO; WIDTH]; self.levels[0].theirs.len()]; self.levels.len() + 1]
    }

    fn could_improve(&self, bound: u64, branch: usize) -> bool {
        merit(bound, branch) > self.best_merit.load(Relaxed)
    }

    /// The counts to try on the next battlefield. The last takes all that is left.
    fn choices(&self, counts: &[u32]) -> (u32, impl Iterator<Item = u32> + use<'_, L>) {
        let left = self.field.units - counts.iter().sum::<u32>();
        let is_last = counts.len() + 1 == self.levels.len();
        let worth_trying = &self.levels[counts.len()].worth_trying;
        let affordable =
            if is_last { 0 } else { worth_trying.partition_point(|&count| count <= left) };
        (left, worth_trying[..affordable].iter().copied().chain(is_last.then_some(left)))
    }

    /// The first few levels of the tree, each with its bound, and the most promising first.
    fn branches(&self) -> Vec<(u64, Vec<u32>)> {
        let mut margins = self.first_margins();
        let mut branches = vec![(2 * self.field.entries() as u64, Vec::new())];
        while branches.len() < FEWEST_BRANCHES && branches[0].1.len() + 1 < self.levels.len() {
            let mut deeper = Vec::new();
            for (_, counts) in &branches {
                self.follow(counts, &mut margins);
                let (left, choices) = self.choices(counts);
                for count in choices {
                    if (self.must_stop)() {
                        return branches;
                    }
                    deeper.push((
                        self.bound(counts.len(), count, left, &margins[counts.len()]),
                        [counts, &[count][..]].concat(),
                    ));
                }
            }
            branches = deeper;
            branches.sort_by_key(|&(bound, _)| Reverse(bound));
        }
        branches
    }

    fn follow(&self, counts: &[u32], margins: &mut [Vec<Chunk<L>>]) {
        counts
            .iter()
            .enumerate()
            .for_each(|(depth, &count)| self.place(depth, count, &mut margins[depth..]));
    }

    /// `margins` starts at this depth's. Returns `None` if it was stopped.
    fn descend(
        &self,
        counts: &mut Vec<u32>,
        margins: &mut [Vec<Chunk<L>>],
        branch: usize,
    ) -> Option<()> {
        let (depth, (left, choices)) = (counts.len(), self.choices(counts));
        if (self.must_stop)() {
            return None;
        }
        for count in choices {
            let bound = self.bound(depth, count, left, &margins[0]);
            if !self.could_improve(bound, branch) {
                continue;
            }
            counts.push(count);
            if counts.len() == self.levels.len() {
                // With nothing left to place, the bound is the result.
                self.offer(counts, merit(bound, branch));
            } else {
                self.place(depth, count, margins);
                self.descend(counts, &mut margins[1..], branch)?;
            }
            counts.pop();
        }
        Some(())
    }

    fn offer(&self, counts: &[u32], merit: u64) {
        let mut best = self.best.lock().expect("no thread panicked");
        if self.best_merit.fetch_max(merit, Relaxed) < merit {
            self.levels
                .iter()
                .zip(counts)
                .for_each(|(level, &count)| best[level.battlefield] = count);
        }
    }

    /// Works out `margins[1]` from `margins[0]`.
    fn place(&self, depth: usize, count: u32, margins: &mut [Vec<Chunk<L>>]) {
        let (level, ours) = (&self.levels[depth], L::of(count.into()));
        let [before, after, ..] = margins else {
            unreachable!("there are margins for every depth")
        };
        let (before, after, theirs, value) = (
            before.as_flattened(),
            after.as_flattened_mut(),
            level.theirs.as_flattened(),
            level.value,
        );
        self.vectors.run(
            #[inline(always)]
            || {
                for ((after, &before), &theirs) in after.iter_mut().zip(before).zip(theirs) {
                    *after = before + gain(ours, theirs, value);
                }
            },
        );
    }

    fn bound(&self, depth: usize, count: u32, left: u32, margins: &[Chunk<L>]) -> u64 {
        let (level, ours) = (&self.levels[depth], L::of(count.into()));
        let (reach, value) = (&level.reach[((left - count) / self.lot) as usize], level.value);
        let mut key = 0;
        for start in (0..margins.len()).step_by(Counter::MOST_CHUNKS) {
            let part = start..margins.len().min(start + Counter::MOST_CHUNKS);
            let (margins, theirs, reach) =
                (&margins[part.clone()], &level.theirs[part.clone()], &reach[part]);
            let [wins, ties] = self.vectors.run(
                #[inline(always)]
                || {
                    let mut counter = Counter::new();
                    for ((margins, theirs), reach) in margins.iter().zip(theirs).zip(reach) {
                        let mut best = *reach;
                        for lane in 0..WIDTH {
                            best[lane] =
                                best[lane] + margins[lane] + gain(ours, theirs[lane], value);
                        }
                        counter.add(&best);
                    }
                    counter.totals()
                },
            );
            key += 2 * u64::from(wins) + if self.counts_ties { ties.into() } else { 0 };
        }
        key
    }
}
