//! The game for wins, which has no structure to use, so every allocation is a variable.

use super::cuts::{Attacker, add_mix, cut_until_safe};
use super::{Error, Mix, every_allocation, tidy};
use crate::Battlefields;
use microlp::{OptimizationDirection, Problem, Variable};

const MOST_ALLOCATIONS: u64 = 2000;

pub fn solve(battlefields: &Battlefields, units: [u32; 2]) -> Result<[Mix; 2], Error> {
    let most_units = units[0].max(units[1]);
    let ways = (1..battlefields.count() as u64).try_fold(1, |ways, more| {
        Some(ways * (u64::from(most_units) + more) / more).filter(|&ways| ways <= MOST_ALLOCATIONS)
    });
    if ways.is_none() {
        return Err(Error::TooLarge(format!(
            "solving for wins compares every allocation with every other, and {most_units} units on {} battlefields have more than the limit of 2,000",
            battlefields.count()
        )));
    }
    let [attacks, defences] = units.map(|units| every_allocation(battlefields.count(), units));
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let chances = add_mix(&mut problem, defences.len());
    let matrix =
        Matrix { battlefields, attacks, defences: defences.into_iter().zip(chances).collect() };
    let safe = cut_until_safe(problem, &matrix, &[])?;
    let defence = matrix
        .defences
        .into_iter()
        .map(|(allocation, chance)| (allocation, safe.solution.var_value(chance)));
    Ok([tidy(safe.attacks.clone()), tidy(defence)])
}

struct Matrix<'a> {
    battlefields: &'a Battlefields,
    attacks: Vec<Vec<u32>>,
    defences: Vec<(Vec<u32>, Variable)>,
}

impl Matrix<'_> {
    fn result(&self, attack: &[u32], defence: &[u32]) -> f64 {
        self.battlefields.margin(attack, defence).signum() as f64
    }
}

impl Attacker for Matrix<'_> {
    fn payoff(&self, attack: &[u32]) -> Vec<(Variable, f64)> {
        self.defences
            .iter()
            .map(|(defence, chance)| (*chance, self.result(attack, defence)))
            .collect()
    }

    fn best_reply(&self, chances: &[f64]) -> Vec<u32> {
        let played: Vec<_> = self
            .defences
            .iter()
            .map(|(defence, chance)| (defence, chances[chance.idx()]))
            .filter(|part| part.1 > 1e-14)
            .collect();
        let lead = |attack: &[u32]| {
            played
                .iter()
                .map(|(defence, chance)| chance * self.result(attack, defence))
                .sum::<f64>()
        };
        let judged = self.attacks.iter().map(|attack| (lead(attack), attack));
        judged.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is an allocation").1.clone()
    }
}
