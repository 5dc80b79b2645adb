//! The game for points. The payoff is a sum over battlefields, so only the chance of each count on
//! each battlefield matters, and a best reply is a knapsack.
//!
//! Each side's mix is first found against a defender who need only keep to its budget on average.
//! That program is small, and with many battlefields such a defender is no stronger than a real one.
//! Where it is, the gap shows it. Then each side defends with the allocations that it has attacked
//! with so far, which finds more attacks, until the gap closes.

use super::cuts::{Attacker, Safe, add_mix, cut_until_safe};
use super::replies::value_range;
use super::{Error, LARGEST_GAP, Mix, Objective, tidy};
use crate::Battlefields;
use crate::knapsack::{self, Options};
use microlp::ComparisonOp::{Eq, Le};
use microlp::{OptimizationDirection, Problem, Variable};

const MOST_CELLS: u64 = 2000;

type Pool = Vec<Vec<u32>>;

pub fn solve(battlefields: &Battlefields, units: [u32; 2]) -> Result<[Mix; 2], Error> {
    let cells = battlefields.count() as u64 * u64::from(units[0].max(units[1]));
    if cells > MOST_CELLS {
        return Err(Error::TooLarge(format!(
            "battlefields times units is {cells}, and the limit for points is 2,000"
        )));
    }
    let is_solved = |mixes: &[Mix; 2]| {
        let [least, most] = value_range(battlefields, units, Objective::Points, mixes);
        most - least <= LARGEST_GAP / 10.0
    };
    let allocations = |attacks: &[(Vec<u32>, f64)]| {
        attacks.iter().map(|(allocation, _)| allocation.clone()).collect::<Pool>()
    };

    let attacks = for_both_sides(units, |side| {
        Ok(attack_on_average(battlefields, units[side], units[1 - side])?.attacks)
    })?;
    let mut pools = attacks.each_ref().map(|attacks| allocations(attacks));
    let mut mixes = attacks.map(tidy);
    while !is_solved(&mixes) {
        let [(first, against_first), (second, against_second)] = for_both_sides(units, |side| {
            let (mix, safe) = defend_with(
                battlefields,
                [units[1 - side], units[side]],
                &pools[side],
                &pools[1 - side],
            )?;
            Ok((mix, allocations(&safe.attacks)))
        })?;
        mixes = [first, second];
        if std::mem::replace(&mut pools, [against_second, against_first]) == pools {
            break;
        }
    }
    Ok(mixes)
}

/// With equal budgets the two sides are one.
fn for_both_sides<T: Clone + Send>(
    units: [u32; 2],
    work: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<[T; 2], Error> {
    std::thread::scope(|scope| {
        let second = (units[0] != units[1]).then(|| scope.spawn(|| work(1)));
        let first = work(0)?;
        let second = second.map_or_else(
            || Ok(first.clone()),
            |second| second.join().expect("the solver does not panic"),
        )?;
        Ok([first, second])
    })
}

fn attack_on_average(
    battlefields: &Battlefields,
    units: u32,
    defenders_units: u32,
) -> Result<Safe, Error> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let attacker = Knapsack::new(&mut problem, battlefields, [units, defenders_units]);
    for pair in attacker.at_most.iter().flat_map(|chances| chances.windows(2)) {
        problem.add_constraint([(pair[0], 1.0), (pair[1], -1.0)], Le, 0.0);
    }
    // A count's mean is the sum of its chances of being above 0, 1, 2 and so on.
    let all: Vec<(Variable, f64)> =
        attacker.at_most.iter().flatten().map(|&chance| (chance, -1.0)).collect();
    let room = f64::from(defenders_units) - all.len() as f64;
    problem.add_constraint(all, Le, room);
    cut_until_safe(problem, &attacker, &[])
}

/// The best mix of `pool`, for the second of `units`.
fn defend_with(
    battlefields: &Battlefields,
    units: [u32; 2],
    pool: &Pool,
    known_attacks: &Pool,
) -> Result<(Mix, Safe), Error> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let attacker = Knapsack::new(&mut problem, battlefields, units);
    let weights = add_mix(&mut problem, pool.len());
    for (field, chances) in attacker.at_most.iter().enumerate() {
        for count in 0..chances.len() - 1 {
            let with_count = weights
                .iter()
                .zip(pool)
                .filter(|(_, allocation)| allocation[field] as usize == count);
            let rise = [(chances[count], -1.0)]
                .into_iter()
                .chain(count.checked_sub(1).map(|fewer| (chances[fewer], 1.0)));
            problem.add_constraint(
                with_count.map(|(&weight, _)| (weight, 1.0)).chain(rise),
                Eq,
                0.0,
            );
        }
    }
    let safe = cut_until_safe(problem, &attacker, known_attacks)?;
    Ok((
        tidy(
            pool.iter().cloned().zip(weights.iter().map(|&weight| safe.solution.var_value(weight))),
        ),
        safe,
    ))
}

struct Knapsack {
    /// Scaled so that the largest is 10, since the solver's tolerances suit numbers of that size.
    values: Vec<f64>,
    units: u32,
    /// `at_most[f][k]` is the chance that the defender has at most `k` units on battlefield `f`.
    /// The last is 1, and stands for every count that the attacker cannot match.
    at_most: Vec<Vec<Variable>>,
}

impl Knapsack {
    fn new(
        problem: &mut Problem,
        battlefields: &Battlefields,
        [units, defenders_units]: [u32; 2],
    ) -> Self {
        let most = defenders_units.min(units + 1);
        let chances = |_| {
            (0..=most).map(|count| problem.add_var(0.0, (f64::from(count == most), 1.0))).collect()
        };
        let largest = f64::from(battlefields.values().iter().copied().max().unwrap_or(1));
        Self {
            values: battlefields
                .values()
                .iter()
                .map(|&value| 10.0 * f64::from(value) / largest)
                .collect(),
            units,
            at_most: battlefields.values().iter().map(chances).collect(),
        }
    }

    /// Half-points: the value against an equal count, and twice that against a lower one.
    fn terms(&self, field: usize, count: u32) -> impl Iterator<Item = (Variable, f64)> {
        let (chances, value, count) = (&self.at_most[field], self.values[field], count as usize);
        let terms = match chances.get(count) {
            Some(&chance) => {
                [Some((chance, value)), count.checked_sub(1).map(|fewer| (chances[fewer], value))]
            }
            None => [chances.last().map(|&certain| (certain, 2.0 * value)), None],
        };
        terms.into_iter().flatten()
    }
}

impl Attacker for Knapsack {
    fn payoff(&self, allocation: &[u32]) -> Vec<(Variable, f64)> {
        allocation.iter().enumerate().flat_map(|(field, &count)| self.terms(field, count)).collect()
    }

    fn best_reply(&self, defence: &[f64]) -> Vec<u32> {
        let gain = |field, count| {
            self.terms(field, count).map(|(chance, weight)| weight * defence[chance.idx()]).sum()
        };
        let options = |field| (0..=self.units).map(|count| (count, gain(field, count))).collect();
        knapsack::best_allocation(
            &(0..self.values.len()).map(options).collect::<Vec<Options>>(),
            self.units,
        )
        .1
    }
}
