//! Branch and bound over a range of counts for each battlefield.
//!
//! The ranges with the highest bound are halved first, so the bound of the whole search falls as it
//! goes. It goes in rounds, whose tasks share nothing, so the answer does not depend on the threads.

use super::halving::Halving;
use super::lineup::Lineup;
use super::ranges::Ranges;
use super::{Found, MustStop, stakes};
use crate::field::Field;
use crate::lanes::Lane;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::{iter, thread};

const TASKS_A_ROUND: usize = 256;
const HALVINGS_A_TASK: usize = 64;
/// With more ranges than this waiting, the lowest bounds go first, since they are soon done with.
/// That keeps the memory to about 100 MB.
const MOST_WAITING: usize = 5_000_000;

pub struct Search<'a, L> {
    lineup: &'a Lineup<'a, L>,
    halving: Halving,
    units: u32,
    must_stop: MustStop<'a>,
}

/// The best so far, and the ranges that may hold better, by their bounds in ascending order.
struct Task {
    best: Found,
    waiting: Vec<(u64, Ranges)>,
}

impl<'a, L: Lane> Search<'a, L> {
    pub fn new(field: &Field, lineup: &'a Lineup<L>, must_stop: MustStop<'a>) -> Self {
        Self { lineup, halving: Halving::new(field), units: field.units, must_stop }
    }

    /// Returns the best allocation that it found, and a key that none can beat.
    pub fn improve(&self, mut best: Found, threads: usize) -> (Vec<u32>, u64) {
        let battlefields = best.1.len();
        // By bound, and then by age.
        let (mut waiting, mut age) = (BTreeMap::new(), 0u64);
        let all = self.bounded(Ranges(vec![[0, self.units]; battlefields]), best.0);
        waiting.extend(all.map(|(bound, all)| ((bound, age), all)));
        while !waiting.is_empty() && !(self.must_stop)() {
            let is_crowded = waiting.len() * battlefields > MOST_WAITING;
            let next = || if is_crowded { waiting.pop_first() } else { waiting.pop_last() };
            let task =
                |((bound, _), ranges)| Task { best: best.clone(), waiting: vec![(bound, ranges)] };
            let mut tasks: Vec<_> = iter::from_fn(next).take(TASKS_A_ROUND).map(task).collect();
            share_out(&mut tasks, threads, |task| self.explore(task));
            for task in tasks {
                if task.best.0 > best.0 {
                    best = task.best;
                }
                for (bound, ranges) in task.waiting {
                    age += 1;
                    waiting.insert((bound, age), ranges);
                }
            }
            waiting = waiting.split_off(&(best.0 + 1, 0));
        }
        (best.1, waiting.last_key_value().map_or(best.0, |(&(bound, _), _)| bound))
    }

    fn explore(&self, Task { best, waiting }: &mut Task) {
        for _ in (0..HALVINGS_A_TASK).take_while(|_| !(self.must_stop)()) {
            let Some((known, mut upper)) = waiting.pop().filter(|next| next.0 > best.0) else {
                return waiting.clear();
            };
            let Some(lower) = self.halving.split_off(&mut upper) else {
                let allocation = upper.any_allocation(self.units);
                let key = self.lineup.key_of(allocation.iter().copied());
                if key > best.0 {
                    *best = (key, allocation);
                }
                continue;
            };
            for (bound, half) in
                [lower, upper].into_iter().filter_map(|half| self.bounded(half, best.0))
            {
                let bound = bound.min(known);
                waiting.insert(waiting.partition_point(|other| other.0 <= bound), (bound, half));
            }
        }
    }

    /// What may beat `to_beat` in some ranges, with the highest key that it can have.
    fn bounded(&self, mut ranges: Ranges, to_beat: u64) -> Option<(u64, Ranges)> {
        ranges.narrow(self.units)?;
        let bound = if stakes::suit(self.lineup) {
            stakes::tighten(self.lineup, &mut ranges, self.units, to_beat)?
        } else {
            // More units never do worse.
            Some(self.lineup.key_of(ranges.tops())).filter(|&key| key > to_beat)?
        };
        ranges.narrow(self.units)?;
        Some((bound, ranges))
    }
}

fn share_out<T: Send>(tasks: &mut [T], threads: usize, work_on: impl Fn(&mut T) + Sync) {
    let (threads, queue) = (threads.min(tasks.len()), Mutex::new(tasks.iter_mut()));
    let next = || queue.lock().expect("no thread panicked").next();
    let work = || iter::from_fn(next).for_each(&work_on);
    thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(work)));
        work();
    });
}
