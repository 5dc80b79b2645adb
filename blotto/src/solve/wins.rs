//! The game for wins, which has no structure to use, so a best reply tries every allocation.

use super::answer::{Error, LARGEST_GAP, Mix, tidy};
use super::oracle::{self, Allocation, Exposure, Game};
use super::replies::every_allocation;
use crate::Battlefields;

const MOST_ALLOCATIONS: u64 = 2000;

pub fn solve(battlefields: &Battlefields, units: [u32; 2]) -> Result<[Mix; 2], Error> {
    let most_units = units[0].max(units[1]);
    let ways = (1..battlefields.count() as u64).try_fold(1, |ways, more| {
        Some(ways * (u64::from(most_units) + more) / more).filter(|&ways| ways <= MOST_ALLOCATIONS)
    });
    if ways.is_none() {
        let fields = battlefields.count();
        return Err(Error::TooLarge(format!(
            "solving for wins compares every allocation with every other, and {most_units} units \
             on {fields} battlefields have more than the limit of 2,000"
        )));
    }
    let game = Wins::new(battlefields, units);
    let start = game.allocations.each_ref().map(|all| tidy([(all[0].clone(), 1.0)]));
    Ok(oracle::solve(&game, start))
}

/// An exposure has what each of the other side's allocations would gain.
struct Wins<'a> {
    battlefields: &'a Battlefields,
    /// For each side, in ascending order.
    allocations: [Vec<Allocation>; 2],
    /// For each side and each of its allocations, the result for each of the other side's.
    conceded: [Vec<Vec<i8>>; 2],
}

impl<'a> Wins<'a> {
    fn new(battlefields: &'a Battlefields, units: [u32; 2]) -> Self {
        let allocations = units.map(|units| every_allocation(battlefields.count(), units));
        let conceded = [0, 1].map(|side| {
            let results = |ours: &Allocation| {
                let replies = allocations[1 - side].iter();
                replies.map(|reply| battlefields.margin(reply, ours).signum() as i8).collect()
            };
            allocations[side].iter().map(results).collect()
        });
        Self { battlefields, allocations, conceded }
    }

    fn index_of(&self, allocation: &[u32]) -> usize {
        let find =
            |all: &Vec<Allocation>| all.binary_search_by(|other| other[..].cmp(allocation)).ok();
        self.allocations.iter().find_map(find).expect("every allocation is listed")
    }
}

impl Game for Wins<'_> {
    fn payoff(&self, ours: &[u32], theirs: &[u32]) -> f64 {
        self.battlefields.margin(ours, theirs).signum() as f64
    }

    fn exposure(&self, side: usize, mix: &Mix) -> Exposure {
        let mut exposure = vec![0.0; self.allocations[1 - side].len()];
        for part in mix {
            let results = &self.conceded[side][self.index_of(&part.allocation)];
            for (gain, &result) in exposure.iter_mut().zip(results) {
                *gain += part.probability * f64::from(result);
            }
        }
        exposure
    }

    fn gain(&self, reply: &[u32], exposure: &Exposure) -> f64 {
        exposure[self.index_of(reply)]
    }

    fn best_reply(&self, side: usize, exposure: &Exposure) -> Allocation {
        let replies = exposure.iter().zip(&self.allocations[1 - side]);
        replies.max_by(|a, b| a.0.total_cmp(b.0)).expect("there is an allocation").1.clone()
    }

    fn precision(&self) -> f64 {
        LARGEST_GAP / 40.0
    }
}
