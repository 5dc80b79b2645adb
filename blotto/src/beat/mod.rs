//! The allocation that does best against a whole field, with the proof that none does better.

mod any_rule;
mod climb;
mod halving;
mod lineup;
mod ranges;
mod search;
mod spare;
mod stakes;

use crate::HouseRules;
use crate::field::{Field, Ranking, Results};
use crate::knapsack::{self, Options};
use crate::lanes::{Lane, with_narrowest_lanes};
use climb::climb;
use lineup::Lineup;
use search::Search;

type MustStop<'a> = &'a (dyn Fn() -> bool + Sync);
/// A `Ranking::key`, and the allocation that has it.
type Found = (u64, Vec<u32>);

/// The counts that a climb compares: a tenth of a second's worth by vectors, and several seconds'
/// a game at a time, where the climb is all that there is.
const EFFORT_BY_VECTORS: usize = 2_000_000_000;
const EFFORT_BY_GAMES: usize = 1_000_000_000;
/// The knapsack's table has a cell for each battlefield and number of units.
const MOST_CELLS: u64 = 50_000_000;
const MOST_STEPS: u64 = 10_000_000_000;

pub struct Best {
    pub allocation: Vec<u32>,
    pub results: Results,
    /// No allocation has a higher `Ranking::key`. A custom rule gives one only in a small game.
    pub bound: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
#[error("this field has too many units and different counts to be beaten on points")]
pub struct TooLarge;

/// The search asks `must_stop` often, and then gives the best so far. Under the house rules more units
/// never do worse, so `allows_short` matters only to a custom rule.
pub fn beat(
    field: &Field,
    ranking: Ranking,
    allows_short: bool,
    threads: usize,
    must_stop: &(dyn Fn() -> bool + Sync),
) -> Result<Best, TooLarge> {
    let Some(rules) = field.scoring.monotone() else {
        return Ok(any_rule::beat(field, ranking, allows_short, must_stop));
    };
    let (allocation, bound) = if ranking == Ranking::Points && field.scoring.is_a_sum() {
        most_points(field)?
    } else {
        with_narrowest_lanes!(
            largest_number(field),
            search(field, rules, ranking, threads, must_stop)
        )
    };
    Ok(Best { results: field.play(&allocation), allocation, bound: Some(bound) })
}

/// What the search's lanes must hold.
fn largest_number(field: &Field) -> u64 {
    let Field { battlefields, units, .. } = field;
    battlefields.total().max(battlefields.count() as u64).max(u64::from(*units) + 1)
}

fn search<L: Lane>(
    field: &Field,
    rules: &HouseRules,
    ranking: Ranking,
    threads: usize,
    must_stop: MustStop,
) -> (Vec<u32>, u64) {
    let lineup = Lineup::<L>::new(field, rules, ranking);
    let key_of = |allocation: &[u32]| lineup.key_of(allocation.iter().copied());
    let start = climb(field, false, EFFORT_BY_VECTORS, key_of, must_stop);
    Search::new(field, &lineup, must_stop).improve(start, threads)
}

fn most_points(field: &Field) -> Result<(Vec<u32>, u64), TooLarge> {
    let options = |battlefield| {
        let column = field.column(battlefield);
        column
            .counts_worth_trying(field.units)
            .into_iter()
            .map(|count| (count, column.half_points(count) as f64))
            .collect()
    };
    let fields: Vec<Options> = (0..field.battlefields.count()).map(options).collect();
    let (row, options) =
        (u64::from(field.units) + 1, fields.iter().map(Vec::len).sum::<usize>() as u64);
    if row * fields.len() as u64 > MOST_CELLS || row * options > MOST_STEPS {
        return Err(TooLarge);
    }
    // Half-points are whole and below 2^53, so the floating point is exact.
    let (half_points, allocation) = knapsack::best_allocation(&fields, field.units);
    Ok((allocation, Ranking::key_of_points(half_points / 2.0)))
}

#[cfg(test)]
mod tests;
