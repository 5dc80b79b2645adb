//! The allocation that does best against a whole field, with the proof that none does better.

mod climb;
mod margins;
mod ranges;
mod search;

use crate::field::{Field, Ranking, Results};
use crate::knapsack::{self, Options};
use crate::lanes::with_narrowest_lanes;
use search::search;

/// The knapsack's table has a cell for each battlefield and number of units.
const MOST_CELLS: u64 = 50_000_000;
const MOST_STEPS: u64 = 10_000_000_000;

pub struct Best {
    pub allocation: Vec<u32>,
    pub results: Results,
    /// No allocation has a higher `Ranking::key`.
    pub bound: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("this field has too many units and different counts to be beaten on points")]
pub struct TooLarge;

/// The search asks `must_stop` often, and then gives the best so far.
pub fn beat(
    field: &Field,
    ranking: Ranking,
    threads: usize,
    must_stop: &(dyn Fn() -> bool + Sync),
) -> Result<Best, TooLarge> {
    let (allocation, bound) = match ranking {
        Ranking::Points => most_points(field)?,
        _ => with_narrowest_lanes!(
            field.battlefields.total().max(u64::from(field.units) + 1),
            search(field, ranking, threads, must_stop)
        ),
    };
    Ok(Best { results: field.play(&allocation), allocation, bound })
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
mod tests {
    use super::*;
    use crate::field::tests::random_field;
    use crate::solve::every_allocation;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    fn by_brute_force(field: &Field, ranking: Ranking) -> u64 {
        every_allocation(field.battlefields.count(), field.units)
            .iter()
            .map(|allocation| ranking.key(field.play(allocation)))
            .max()
            .unwrap()
    }

    #[test]
    fn it_finds_what_brute_force_finds() {
        let games: [(&[u32], u32); 7] = [
            (&[4], 3),
            (&[1, 1], 9),
            (&[1, 2, 3, 4], 14),
            (&[1; 6], 7),
            (&[3, 1, 4, 1, 5], 11),
            (&[90, 60, 40], 30),
            (&[2, 3, 4], 300),
        ];
        for (seed, (values, units)) in (0..).zip(games.iter().cycle().take(27)) {
            let field = random_field(values, *units, [1, 7, 64, 150][seed as usize % 4], seed);
            for ranking in [Ranking::Score, Ranking::Wins, Ranking::Points] {
                let (best, most) =
                    (beat(&field, ranking, 2, &|| false).unwrap(), by_brute_force(&field, ranking));
                assert_eq!(
                    (ranking.key(best.results), best.bound),
                    (most, most),
                    "{values:?}, {units} units, {ranking:?}, seed {seed}"
                );
                assert_eq!(best.allocation.iter().sum::<u32>(), *units);
                assert_eq!(
                    best.allocation,
                    beat(&field, ranking, 1, &|| false).unwrap().allocation
                );
            }
        }
    }

    #[test]
    fn wherever_it_is_stopped_the_truth_lies_between_its_best_and_its_bound() {
        let field = random_field(&[1, 2, 3, 4, 5], 20, 200, 1);
        let most = by_brute_force(&field, Ranking::Score);
        for patience in [0, 1, 10, 100, 1000, 10_000] {
            let asked = AtomicUsize::new(0);
            let best = beat(&field, Ranking::Score, 1, &|| asked.fetch_add(1, Relaxed) >= patience)
                .unwrap();
            assert!(
                (Ranking::Score.key(best.results)..=best.bound).contains(&most)
                    && (patience > 0 || best.bound > most)
            );
        }
    }
}
