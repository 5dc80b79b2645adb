//! A linear program for the defender's mix, with a constraint for each attack that has been found.
//!
//! The defender holds the attacker's payoff under a ceiling. Each round adds a reply that breaks the
//! ceiling, until there is none. The constraints' dual values are then the attacker's mix.

use super::Error;
use microlp::{ComparisonOp, Problem, Solution, SolveOutcome, Variable};

/// How far from the safest defence so far, towards the program's, to look for a reply. The program's
/// own swings between extremes, and replies to those teach it little.
const STEP: f64 = 0.2;

pub trait Attacker {
    /// An allocation's payoff, in terms of the defender's variables.
    fn payoff(&self, allocation: &[u32]) -> Vec<(Variable, f64)>;
    /// `defence` has the value of each variable, by its index.
    fn best_reply(&self, defence: &[f64]) -> Vec<u32>;
}

pub struct Safe {
    pub solution: Solution,
    /// Each attack that was tried, with its weight in the attacker's mix.
    pub attacks: Vec<(Vec<u32>, f64)>,
}

/// No payoff may be as low as -2. `known` are attacks to start with.
pub fn cut_until_safe(
    mut problem: Problem,
    attacker: &impl Attacker,
    known: &[Vec<u32>],
) -> Result<Safe, Error> {
    let finished = |outcome: SolveOutcome| {
        outcome.into_solution().map_err(|_| Error::Imprecise("it was interrupted".into()))
    };
    let ceiling = problem.add_var(1.0, (-2.0, f64::INFINITY));
    let cut = |attack: &[u32]| [attacker.payoff(attack), vec![(ceiling, -1.0)]].concat();
    let gain = |attack: &[u32], defence: &[f64]| {
        attacker
            .payoff(attack)
            .iter()
            .map(|(variable, weight)| weight * defence[variable.idx()])
            .sum::<f64>()
    };

    let mut attacks: Vec<_> = known
        .iter()
        .map(|attack| (attack.clone(), problem.add_constraint(cut(attack), ComparisonOp::Le, 0.0)))
        .collect();
    let mut solution = finished(problem.solve()?)?;
    let mut safest: Option<(f64, Vec<f64>)> = None;
    loop {
        let proposed: Vec<f64> = solution.iter().map(|(_, value)| value).collect();
        let breaks_ceiling = |step: f64| {
            let from = safest.as_ref().map_or(&proposed, |(_, defence)| defence);
            let defence: Vec<f64> =
                from.iter().zip(&proposed).map(|(from, to)| from + step * (to - from)).collect();
            let reply = attacker.best_reply(&defence);
            let given_up = gain(&reply, &defence);
            if safest.as_ref().is_none_or(|(least, _)| given_up < *least) {
                safest = Some((given_up, defence));
            }
            let is_new = attacks.iter().all(|(attack, _)| *attack != reply);
            (is_new && gain(&reply, &proposed) > proposed[ceiling.idx()] + 1e-10).then_some(reply)
        };
        let Some(attack) = [STEP, STEP, 0.5, 1.0].into_iter().find_map(breaks_ceiling) else {
            break;
        };
        let (outcome, constraint) = solution.add_constraint(cut(&attack), ComparisonOp::Le, 0.0)?;
        solution = finished(outcome)?;
        attacks.push((attack, constraint));
    }
    let attacks = attacks
        .into_iter()
        .map(|(attack, constraint)| (attack, -solution.dual(constraint).unwrap_or(0.0)))
        .collect();
    Ok(Safe { solution, attacks })
}

/// A chance for each of `count` allocations, which add up to 1.
pub fn add_mix(problem: &mut Problem, count: usize) -> Vec<Variable> {
    let chances: Vec<Variable> =
        (0..count).map(|_| problem.add_var(0.0, (0.0, f64::INFINITY))).collect();
    problem.add_constraint(chances.iter().map(|&chance| (chance, 1.0)), ComparisonOp::Eq, 1.0);
    chances
}
