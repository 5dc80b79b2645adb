//! A bound on score or wins that knows that the units cannot reach the top ends of all the ranges.
//!
//! Of the entries that the top ends beat, many would be lost by falling short on one battlefield
//! alone. Each of those is staked on one such battlefield, at the count that it needs there, and the
//! rest are taken as beaten. What can be kept is then a sum over the battlefields. The search needs
//! about a hundredth of the halvings that it would with the top ends alone.

use super::lineup::{Hurdles, Lineup};
use super::ranges::Ranges;
use super::spare::Spare;
use crate::field::Ranking;
use crate::lanes::{Lane, WIDTH, lanes_where, only_if};

/// The highest key that an allocation in `ranges` can have, if that is over `to_beat`. It drops
/// counts from the ranges that are part of no such allocation.
pub fn tighten<L: Lane>(
    lineup: &Lineup<L>,
    ranges: &mut Ranges,
    units: u32,
    to_beat: u64,
) -> Option<u64> {
    lineup.vectors.run(
        #[inline(always)]
        || {
            let mut spare = Spare::of(ranges, units);
            stake(lineup, ranges, &mut spare);
            Some(spare.spend(ranges, to_beat as i32)? as u64)
        },
    )
}

#[inline(always)]
fn stake<L: Lane>(lineup: &Lineup<L>, ranges: &Ranges, spare: &mut Spare) {
    // An entry is staked where it needs most beyond an even share of the spare units.
    let widths: u64 = ranges.0.iter().map(|&[least, most]| u64::from(most - least)).sum();
    let share = (u64::from(spare.units) << 16) / widths.max(1);
    let even_extra = |[least, most]: [u32; 2]| ((u64::from(most - least) * share) >> 16) as i64;
    let least_lead = L::from(lineup.ranking == Ranking::Wins);

    for chunk in lineup.chunks() {
        let leads = lineup.leads(chunk, ranges.tops());
        let (mut rooms, mut worths, mut unstaked) = ([L::ZERO; WIDTH], [0u8; WIDTH], 0u8);
        for lane in 0..WIDTH {
            rooms[lane] = leads[lane].max(least_lead) - least_lead;
            worths[lane] = u8::from(leads[lane] > L::ZERO) + u8::from(leads[lane] >= least_lead);
        }
        // Places count from 1. These are maxima because a choice of the old value is not vectorised.
        let (mut risks, mut places) = ([L::MIN; WIDTH], [L::ZERO; WIDTH]);
        for (at, &range @ [least, most]) in ranges.0.iter().enumerate() {
            if least == most {
                continue;
            }
            let fatal = match lineup.rules.streak {
                None => fatal_in_a_sum(&chunk[at], L::of(most.into()), lineup.values[at], &rooms),
                Some(_) => fatal_with_streak(lineup, chunk, ranges, at, least_lead),
            };
            let even = L::of(i64::from(least) + even_extra(range));
            let (least, most, at) = (L::of(least.into()), L::of(most.into()), L::of(at as i64 + 1));
            for lane in 0..WIDTH {
                let fatal = fatal[lane];
                let risk = if (least <= fatal) & (fatal < most) { fatal - even } else { L::MIN };
                places[lane] = places[lane].max(only_if(risk > risks[lane], at));
                risks[lane] = risks[lane].max(risk);
            }
        }
        let mut is_staked = [false; WIDTH];
        for lane in 0..WIDTH {
            is_staked[lane] = (places[lane] > L::ZERO) & (worths[lane] > 0);
            unstaked += if is_staked[lane] { 0 } else { worths[lane] };
        }
        spare.stake(0, 0, unstaked.into());
        for lane in lanes_where(is_staked) {
            let at = places[lane].into() as usize - 1;
            let extra = even_extra(ranges.0[at]) + risks[lane].into() + 1;
            spare.stake(at, extra as u32, worths[lane].into());
        }
    }
}

/// The most units on a battlefield that leave each entry unbeaten though all the others are at
/// their tops, or -1. `rooms` has the lead that can be given up.
#[inline(always)]
fn fatal_in_a_sum<L: Lane>(
    hurdles: &Hurdles<L>,
    most: L,
    value: L,
    rooms: &[L; WIDTH],
) -> [L; WIDTH] {
    let mut fatal = [-L::ONE; WIDTH];
    for (lane, fatal) in fatal.iter_mut().enumerate() {
        let (lost, level, room) = (hurdles.lost.0[lane], hurdles.level.0[lane], rooms[lane]);
        let is_ours = most > level;
        let if_lost = or_none(value > room - only_if(is_ours, value), lost);
        *fatal = if_lost.max(or_none(is_ours & (value > room), level));
    }
    fatal
}

/// As [`fatal_in_a_sum`], by playing the games again. It may give too few, which loosens the bound.
#[inline(always)]
fn fatal_with_streak<L: Lane>(
    lineup: &Lineup<L>,
    chunk: &[Hurdles<L>],
    ranges: &Ranges,
    at: usize,
    least_lead: L,
) -> [L; WIDTH] {
    let counts = ranges.0.iter().enumerate().map(|(other, range)| range[usize::from(other != at)]);
    let (mut fatal, least) = (lineup.leads(chunk, counts), L::of(ranges.0[at][0].into()));
    for (lane, fatal) in fatal.iter_mut().enumerate() {
        let (lost, level) = (chunk[at].lost.0[lane], chunk[at].level.0[lane]);
        let as_bad_as_least = lost.max(or_none(least > lost, level));
        *fatal = or_none(*fatal < least_lead, as_bad_as_least);
    }
    fatal
}

/// `count`, or else -1. The plain `if` is not vectorised.
#[inline(always)]
fn or_none<L: Lane>(holds: bool, count: L) -> L {
    count.min(if holds { L::MAX } else { -L::ONE })
}
