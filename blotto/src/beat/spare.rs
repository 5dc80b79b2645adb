//! The most that the spare units of a set of ranges can keep, when that is a sum over the battlefields.

use super::ranges::Ranges;

/// Spare units are counted in steps so large that there are fewer than this many. Rounding down
/// makes a count cheaper than it is, so the bound still holds.
const STEPS: usize = 32;
const NEVER: i32 = i32::MIN / 2;

#[derive(Clone, Copy)]
struct Battlefield {
    /// What each step above its least adds.
    gains: [i32; STEPS],
    /// From `STEPS` on, the most that the earlier battlefields keep with each number of steps.
    before: [i32; 2 * STEPS],
}

pub struct Spare {
    pub units: u32,
    /// A step is `1 << shift` units.
    shift: u32,
    /// With one more at the end, which all of them are before.
    battlefields: Vec<Battlefield>,
}

impl Spare {
    #[inline(always)]
    pub fn of(ranges: &Ranges, units: u32) -> Self {
        let units = ranges.spare(units);
        let shift = (u32::BITS - units.leading_zeros()).saturating_sub(STEPS.ilog2());
        let blank = Battlefield { gains: [0; STEPS], before: [NEVER; 2 * STEPS] };
        Self { units, shift, battlefields: vec![blank; ranges.0.len() + 1] }
    }

    /// `worth` is kept if this battlefield gets `extra` units above its least, or more.
    #[inline(always)]
    pub fn stake(&mut self, battlefield: usize, extra: u32, worth: i32) {
        self.battlefields[battlefield].gains[(extra >> self.shift) as usize] += worth;
    }

    /// The most that an allocation in `ranges` can keep, if that is over `to_beat`. It drops from
    /// their ends the counts that are part of no such allocation.
    #[inline(always)]
    pub fn spend(mut self, ranges: &mut Ranges, to_beat: i32) -> Option<i32> {
        let shift = self.shift;
        let steps_in = |[least, most]: [u32; 2]| ((most - least) >> shift) as usize + 1;
        self.battlefields[0].before[STEPS..].fill(0);
        for (at, &range) in ranges.0.iter().enumerate() {
            let Battlefield { gains, before } = &self.battlefields[at];
            let (mut most_kept, mut kept) = ([NEVER; STEPS], 0);
            for (steps, gain) in gains[..steps_in(range)].iter().enumerate() {
                kept += gain;
                raise(&mut most_kept, &before[STEPS - steps..], kept);
            }
            self.battlefields[at + 1].before[STEPS..].copy_from_slice(&most_kept);
        }
        let spare_steps = (self.units >> shift) as usize;
        let bound = self.battlefields[ranges.0.len()].before[STEPS + spare_steps];
        if bound <= to_beat {
            return None;
        }

        // The most that the later battlefields keep, once each number of steps is spent.
        let mut after = [NEVER; 2 * STEPS];
        after[..=spare_steps].fill(0);
        for (Battlefield { gains, before }, range) in
            self.battlefields.iter().zip(&mut ranges.0).rev()
        {
            let (mut from_here, mut kept, mut first, mut last) = ([NEVER; STEPS], 0, u32::MAX, 0);
            for (steps, gain) in gains[..steps_in(*range)].iter().enumerate() {
                kept += gain;
                let mut is_enough = false;
                for (before, after) in before[STEPS..].iter().zip(&after[steps..][..STEPS]) {
                    is_enough |= before + after > to_beat - kept;
                }
                if is_enough {
                    (first, last) = (first.min(steps as u32), steps as u32);
                }
                raise(&mut from_here, &after[steps..], kept);
            }
            after[..STEPS].copy_from_slice(&from_here);
            let [least, most] = *range;
            let last = (last << shift) + ((1 << shift) - 1);
            *range = [least + (first << shift), least + last.min(most - least)];
        }
        Some(bound)
    }
}

#[inline(always)]
fn raise(most: &mut [i32; STEPS], others: &[i32], kept: i32) {
    for (most, others) in most.iter_mut().zip(&others[..STEPS]) {
        *most = (*most).max(others + kept);
    }
}
