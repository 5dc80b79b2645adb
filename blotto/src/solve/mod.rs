//! Equilibria: a mix of allocations for each side that no reply can exploit.

mod dense;
mod on_average;
mod oracle;
mod points;
mod replies;
mod tableau;
mod wins;

use crate::Battlefields;
use serde::{Deserialize, Serialize};

pub use replies::every_allocation;

/// No answer is given with a larger gap than this.
pub const LARGEST_GAP: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The expected margin in points.
    Points,
    /// The chance of a win less the chance of a loss.
    Wins,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weighted {
    pub allocation: Vec<u32>,
    pub probability: f64,
}

pub type Mix = Vec<Weighted>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Equilibrium {
    pub objective: Objective,
    pub values: Vec<u32>,
    pub units: [u32; 2],
    /// To the first side.
    pub value: f64,
    /// What the two sides together would gain by their best replies. The true value is within this.
    pub gap: f64,
    pub strategies: [Mix; 2],
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    TooLarge(String),
    #[error("the solver lost too much precision on this game: {0}")]
    Imprecise(String),
}

pub fn solve(
    battlefields: &Battlefields,
    units: [u32; 2],
    objective: Objective,
) -> Result<Equilibrium, Error> {
    let strategies = match objective {
        Objective::Points => points::solve(battlefields, units)?,
        Objective::Wins => wins::solve(battlefields, units)?,
    };
    let [least, most] = replies::value_range(battlefields, units, objective, &strategies);
    if most - least > LARGEST_GAP {
        return Err(Error::Imprecise(format!("the value is between {least} and {most}")));
    }
    let (value, gap) = ((least + most) / 2.0, (most - least).max(0.0));
    Ok(Equilibrium {
        objective,
        values: battlefields.values().to_vec(),
        units,
        value,
        gap,
        strategies,
    })
}

/// Drops the weights that are only rounding, scales the rest to add up to 1, and puts the largest first.
fn tidy(weights: impl IntoIterator<Item = (Vec<u32>, f64)>) -> Mix {
    let kept = weights.into_iter().filter(|&(_, weight)| weight > 1e-15);
    let mut mix: Mix =
        kept.map(|(allocation, probability)| Weighted { allocation, probability }).collect();
    let total: f64 = mix.iter().map(|part| part.probability).sum();
    mix.iter_mut().for_each(|part| part.probability /= total);
    mix.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    mix
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    fn solved(values: &[u32], units: [u32; 2], objective: Objective) -> Equilibrium {
        solve(&Battlefields::new(values.to_vec()), units, objective).unwrap()
    }

    #[test]
    fn games_with_known_values() {
        for (values, units, objective, value) in [
            (&[7][..], [3, 2], Objective::Points, 7.0),
            (&[1, 2, 3], [10, 10], Objective::Wins, 0.0),
            // More on every battlefield than the other side has in all.
            (&[1, 2, 3], [12, 3], Objective::Points, 6.0),
            // (1, 1) draws one battlefield and wins the other, whatever the lone unit does.
            (&[1, 1], [2, 1], Objective::Points, 1.0),
            // (3, 0) and (0, 3) do worse than (2, 1) or (1, 2) at random, which is 2 or 1.
            (&[1, 1], [3, 1], Objective::Points, 1.5),
            (&[5, 1, 1], [4, 5], Objective::Wins, -1.0),
        ] {
            let found = solved(values, units, objective).value;
            assert!((found - value).abs() < 1e-7, "{values:?}, {units:?}: {found}");
        }
    }

    /// `solve` gives no answer unless exact best replies confirm it.
    #[test]
    fn random_games_and_awkward_ones_are_solved() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..120 {
            let largest = [1, 3, 10, 1000][round % 4];
            let values: Vec<u32> =
                (0..random.random_range(1..9)).map(|_| random.random_range(1..=largest)).collect();
            let units = [random.random_range(1..30), random.random_range(0..30)];
            assert!(solved(&values, units, Objective::Points).gap <= LARGEST_GAP);
        }
        for (values, units, value) in [
            (&[1; 10][..], [100, 99], 0.1),
            (&[1_000_000, 1, 37], [101, 90], 999_962.0),
            (&[1_000_000, 999_999, 500_000, 3], [40, 33], 435_810.647_644_8),
        ] {
            let found = solved(values, units, Objective::Points).value;
            assert!((found - value).abs() <= LARGEST_GAP, "{values:?}, {units:?}: {found}");
        }
    }

    #[test]
    fn a_mix_whose_chances_are_missing_proves_nothing() {
        let battlefields = Battlefields::new(vec![1, 2]);
        let range =
            replies::value_range(&battlefields, [3, 3], Objective::Points, &[vec![], vec![]]);
        assert_eq!(range, [f64::NEG_INFINITY, f64::INFINITY]);
    }

    #[test]
    fn no_row_or_column_of_the_full_matrix_exploits_the_mixes() {
        let games: [(&[u32], [u32; 2]); 8] = [
            (&[1, 2, 3], [10, 8]),
            (&[1, 1], [9, 7]),
            (&[1, 1, 1], [7, 12]),
            (&[9, 1, 1], [9, 9]),
            (&[2, 3, 4, 5], [8, 7]),
            (&[1; 5], [2, 6]),
            (&[1, 30], [20, 19]),
            (&[3, 4, 5], [1, 1]),
        ];
        for ((values, units), objective) in
            games.into_iter().flat_map(|game| [(game, Objective::Points), (game, Objective::Wins)])
        {
            let (battlefields, found) =
                (Battlefields::new(values.to_vec()), solved(values, units, objective));
            for (side, mix) in found.strategies.iter().enumerate() {
                assert!(mix.iter().all(|part| part.allocation.iter().sum::<u32>() == units[side]
                    && part.probability > 0.0));
                assert!((mix.iter().map(|part| part.probability).sum::<f64>() - 1.0).abs() < 1e-12);
                for reply in every_allocation(values.len(), units[1 - side]) {
                    let payoff = |part: &Weighted| match (
                        battlefields.margin(&part.allocation, &reply),
                        objective,
                    ) {
                        (margin, Objective::Points) => part.probability * margin as f64,
                        (margin, Objective::Wins) => part.probability * margin.signum() as f64,
                    };
                    assert!(
                        mix.iter().map(payoff).sum::<f64>()
                            > [found.value, -found.value][side] - 1e-6,
                        "{values:?}, {units:?}, {objective:?}"
                    );
                }
            }
        }
    }
}
