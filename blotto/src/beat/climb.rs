//! A local search for a good allocation, which gives the exact search something to prune with.

use super::{Found, MustStop};
use crate::field::Field;

const MOST_TRIALS: usize = 200_000;
const STARTS: usize = 100;

/// An entry's allocation over `places`, with any units that it did not spend in the last.
fn topped_up(field: &Field, entry: &[u32], places: usize) -> Vec<u32> {
    let mut allocation = entry.to_vec();
    allocation.resize(places, 0);
    allocation[places - 1] += field.units - entry.iter().sum::<u32>();
    allocation
}

/// Climbs from the best of a sample of the entries, by moving units between battlefields. It
/// compares about `effort` counts in all. If it `has_reserve`, an allocation ends with the units that it keeps back.
pub fn climb(
    field: &Field,
    has_reserve: bool,
    effort: usize,
    key_of: impl Fn(&[u32]) -> u64,
    must_stop: MustStop,
) -> Found {
    let (battlefields, trials) = (
        field.battlefields.count() + usize::from(has_reserve),
        (effort / field.counts.len()).clamp(10, MOST_TRIALS),
    );
    let judged = |allocation: Vec<u32>| (key_of(&allocation), allocation);
    let sample = field.allocations().step_by(field.entries().div_ceil(trials / 10)).enumerate();
    let sample = sample.take_while(|&(index, _)| index == 0 || !must_stop());
    let mut starts: Vec<_> =
        sample.map(|(_, entry)| judged(topped_up(field, entry, battlefields))).collect();
    starts.sort_by(|a, b| b.cmp(a));
    starts.dedup();
    starts.truncate(STARTS);

    let sizes =
        (0..=field.units.ilog2().saturating_sub(3)).map(|power| 1 << power).chain([3, u32::MAX]);
    let moves = sizes.flat_map(|size| {
        (0..battlefields.pow(2)).map(move |pair| (pair / battlefields, pair % battlefields, size))
    });
    for best in &mut starts {
        for (from, to, size) in
            moves.clone().cycle().take(trials / STARTS).take_while(|_| !must_stop())
        {
            if from == to || best.1[from] == 0 {
                continue;
            }
            let mut moved = best.1.clone();
            let size = moved[from].min(size);
            moved[from] -= size;
            moved[to] += size;
            let tried = judged(moved);
            if tried.0 >= best.0 {
                *best = tried;
            }
        }
    }
    starts.into_iter().max().expect("a field has an entry")
}
