//! The game for points. The payoff is a sum over battlefields, so only the chance of each count on
//! each battlefield matters, and a best reply is a knapsack.

use super::oracle::{self, Allocation, Exposure, Game};
use super::replies::value_range;
use super::{Error, LARGEST_GAP, Mix, Objective, on_average};
use crate::Battlefields;
use crate::knapsack::{self, Options};
use std::thread;

const MOST_UNITS: u32 = 500;
const MOST_BATTLEFIELDS: usize = 100;
const MOST_RESTARTS: usize = 4;

pub fn solve(battlefields: &Battlefields, units: [u32; 2]) -> Result<[Mix; 2], Error> {
    if units[0].max(units[1]) > MOST_UNITS || battlefields.count() > MOST_BATTLEFIELDS {
        return Err(Error::TooLarge(format!(
            "the limits for points are {MOST_UNITS} units and {MOST_BATTLEFIELDS} battlefields"
        )));
    }
    let game = Points { battlefields, units };
    let mut mixes = thread::scope(|scope| {
        // With equal budgets the two sides are one.
        let second = (units[0] != units[1]).then(|| scope.spawn(|| on_average::attack(&game, 1)));
        let first = on_average::attack(&game, 0);
        let second = second.map(|second| second.join().expect("the solver does not panic"));
        [first.clone(), second.unwrap_or(first)]
    });
    // Once is enough, unless rounding has led it astray.
    for _ in 0..MOST_RESTARTS {
        let [least, most] = value_range(battlefields, units, Objective::Points, &mixes);
        if most - least <= LARGEST_GAP / 2.0 {
            break;
        }
        mixes = oracle::solve(&game, mixes);
    }
    Ok(mixes)
}

/// An exposure has, for each battlefield in turn, what each count from 0 up would gain there.
pub struct Points<'a> {
    pub battlefields: &'a Battlefields,
    pub units: [u32; 2],
}

impl Points<'_> {
    pub fn share(&self, field: usize) -> f64 {
        f64::from(self.battlefields.values()[field]) / self.battlefields.total() as f64
    }

    /// What one battlefield adds to the payoff.
    pub fn lead(&self, field: usize, ours: u32, theirs: u32) -> f64 {
        self.share(field) * f64::from(ours.cmp(&theirs) as i8)
    }

    /// From the chance of each count on each battlefield. Any chance that is left over is of 0.
    pub fn exposure_of(
        &self,
        side: usize,
        chances: impl Iterator<Item = (usize, u32, f64)>,
    ) -> Exposure {
        let counts = self.units[1 - side] as usize + 1;
        let mut exposure = vec![0.0; self.battlefields.count() * counts];
        let mut above = vec![0.0; self.battlefields.count()];
        for (field, count, chance) in chances.filter(|&(_, count, _)| count > 0) {
            above[field] += chance;
            if (count as usize) < counts {
                exposure[field * counts + count as usize] += chance;
            }
        }
        for (field, (gains, mut above)) in exposure.chunks_mut(counts).zip(above).enumerate() {
            let share = self.share(field);
            gains[0] = -share * above;
            for gain in &mut gains[1..] {
                let equal = *gain;
                above -= equal;
                *gain = share * (1.0 - equal - 2.0 * above);
            }
        }
        exposure
    }

    fn by_field<'e>(&self, exposure: &'e Exposure) -> impl Iterator<Item = &'e [f64]> {
        exposure.chunks(exposure.len() / self.battlefields.count())
    }
}

impl Game for Points<'_> {
    fn payoff(&self, ours: &[u32], theirs: &[u32]) -> f64 {
        self.battlefields.margin(ours, theirs) as f64 / self.battlefields.total() as f64
    }

    fn exposure(&self, side: usize, mix: &Mix) -> Exposure {
        let chances = mix.iter().flat_map(|part| {
            let counts = part.allocation.iter().enumerate();
            counts.map(|(field, &count)| (field, count, part.probability))
        });
        self.exposure_of(side, chances)
    }

    fn gain(&self, reply: &[u32], exposure: &Exposure) -> f64 {
        self.by_field(exposure).zip(reply).map(|(gains, &count)| gains[count as usize]).sum()
    }

    fn best_reply(&self, side: usize, exposure: &Exposure) -> Allocation {
        let options = |gains: &[f64]| {
            let mut options: Options = (0..).zip(gains.iter().copied()).collect();
            options.dedup_by_key(|(_, gain)| *gain);
            options
        };
        let fields: Vec<Options> = self.by_field(exposure).map(options).collect();
        knapsack::best_allocation(&fields, self.units[1 - side]).1
    }

    fn precision(&self) -> f64 {
        (LARGEST_GAP / 40.0 / self.battlefields.total() as f64).max(1e-13)
    }
}
