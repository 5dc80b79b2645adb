//! Equilibria: a mix of allocations for each side that no reply can exploit.

mod answer;
mod dense;
mod on_average;
mod oracle;
mod points;
mod points_game;
mod replies;
mod tableau;
mod wins;

use crate::Battlefields;

pub use answer::{Equilibrium, Error, LARGEST_GAP, Mix, Objective, Weighted};
pub use replies::every_allocation;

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

    /// The least that `mix` expects against any reply. It shares no code with the solver's own proof.
    fn guarantee(values: &[u32], mix: &Mix, their_units: u32) -> f64 {
        // By the units that the reply has placed so far.
        let mut least = vec![f64::INFINITY; their_units as usize + 1];
        least[0] = 0.0;
        for (field, &value) in values.iter().enumerate() {
            let against = |units: usize| -> f64 {
                let sign = |part: &Weighted| (part.allocation[field] as usize).cmp(&units) as i8;
                mix.iter().map(|part| part.probability * f64::from(sign(part))).sum()
            };
            let best = |placed: usize| {
                (0..=placed)
                    .map(|here| least[placed - here] + f64::from(value) * against(here))
                    .fold(f64::INFINITY, f64::min)
            };
            least = (0..least.len()).map(best).collect();
        }
        least[their_units as usize]
    }

    #[test]
    fn random_games_and_awkward_ones_are_solved() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..120 {
            let largest = [1, 3, 10, 1000][round % 4];
            let values: Vec<u32> =
                (0..random.random_range(1..9)).map(|_| random.random_range(1..=largest)).collect();
            let units = [random.random_range(1..30), random.random_range(0..30)];
            let found = solved(&values, units, Objective::Points);
            for (side, mix) in found.strategies.iter().enumerate() {
                assert!(mix.iter().all(|part| part.allocation.iter().sum::<u32>() == units[side]));
                let shortfall =
                    [found.value, -found.value][side] - guarantee(&values, mix, units[1 - side]);
                assert!(shortfall.abs() <= LARGEST_GAP, "{values:?}, {units:?}: {shortfall}");
            }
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
