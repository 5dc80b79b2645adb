//! The game for points. The payoff is a sum over battlefields, so only the chance of each count on
//! each battlefield matters, and a best reply is a knapsack.

use super::answer::{LARGEST_GAP, Mix};
use super::oracle::{Allocation, Exposure, Game};
use crate::Battlefields;
use crate::knapsack::{self, Options};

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
