//! Which of several equally good allocations to give, when the climb found none of them.
//!
//! It is the one that release 1.0.0 gives, so that a published answer can be had again. That is the
//! first in a tree of cuts at the middle, whose top is sorted by the keys of the ranges' top ends.

use super::halving::Cut;
use super::ranges::Ranges;
use super::search::{Search, TASKS_A_ROUND, share_out};
use crate::field::Field;
use crate::lanes::Lane;
use std::cmp::Reverse;

#[derive(Clone)]
struct Branch {
    ranges: Ranges,
    /// The part of them that may have the key.
    hopeful: Ranges,
}

/// The first allocation with the best key, which is above 0, unless the search must stop.
pub fn first_with<L: Lane>(
    search: &Search<L>,
    field: &Field,
    key: u64,
    threads: usize,
) -> Option<Vec<u32>> {
    let mut all = Ranges(vec![[0, field.units]; field.battlefields.count()]);
    all.narrow(field.units)?;
    let mut top = vec![Branch { hopeful: all.clone(), ranges: all }];
    let branches = 1_000_000_000 / field.counts.len().max(1000 * field.battlefields.count());
    for _ in 0..branches.clamp(256, 65_536).ilog2() {
        let below = |branch: Branch| halves(search, &branch, key).unwrap_or_else(|| vec![branch]);
        top = top.into_iter().take_while(|_| !(search.must_stop)()).flat_map(below).collect();
    }
    top.sort_by_cached_key(|branch| Reverse(search.lineup.key_of(branch.ranges.tops())));
    top.chunks(TASKS_A_ROUND).find_map(|round| {
        let mut tasks: Vec<_> = round.iter().map(|branch| (branch, None)).collect();
        share_out(&mut tasks, threads, |(branch, found)| *found = first_in(search, branch, key));
        tasks.into_iter().find_map(|(_, found)| found)
    })
}

fn first_in<L: Lane>(search: &Search<L>, branch: &Branch, key: u64) -> Option<Vec<u32>> {
    let mut stack = vec![branch.clone()];
    while let Some(branch) = stack.pop().filter(|_| !(search.must_stop)()) {
        match halves(search, &branch, key) {
            Some(halves) => stack.extend(halves.into_iter().rev()),
            None if search.lineup.key_of(branch.ranges.tops()) < key => {}
            None => return Some(branch.ranges.any_allocation(search.units)),
        }
    }
    None
}

/// Those that may have the key, lower first, or `None` if all in the branch are as good.
fn halves<L: Lane>(search: &Search<L>, branch: &Branch, key: u64) -> Option<Vec<Branch>> {
    let mut upper = branch.ranges.clone();
    let lower = search.halving.split_off(&mut upper, Cut::Middle)?;
    let if_hopeful = |mut ranges: Ranges| {
        ranges.narrow(search.units)?;
        let (_, hopeful) = search.bounded(branch.hopeful.within(&ranges)?, key - 1)?;
        Some(Branch { ranges, hopeful })
    };
    Some([lower, upper].into_iter().filter_map(if_hopeful).collect())
}
