//! A bound on score or wins that knows that the units cannot reach the top ends of all the ranges.
//!
//! Of the entries that the top ends beat, many would be lost by falling short on one battlefield
//! alone. Each of those is staked on one such battlefield, at the count that it needs there, and the
//! rest are taken as beaten. What can be kept is then a sum over the battlefields.

use super::lineup::{Hurdles, Lineup};
use super::ranges::Ranges;
use super::spare::Spare;
use crate::field::Ranking;
use crate::lanes::{Lane, WIDTH, lanes_where, lanewise, only_if};

/// With a streak, the games are played again for each battlefield, and that cannot be stopped.
const MOST_BATTLEFIELDS_WITH_STREAK: usize = 50;

pub fn suit<L>(Lineup { ranking, rules, values, .. }: &Lineup<L>) -> bool {
    *ranking != Ranking::Points
        && (rules.streak.is_none() || values.len() <= MOST_BATTLEFIELDS_WITH_STREAK)
}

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

/// A battlefield's range, in lanes.
struct Span<L> {
    least: L,
    most: L,
    /// With an even share of the spare units. An entry is staked where it needs most beyond that.
    even: L,
}

#[inline(always)]
fn spans<L: Lane>(ranges: &Ranges, spare: u32) -> Vec<Span<L>> {
    let widths: u64 = ranges.0.iter().map(|&[least, most]| u64::from(most - least)).sum();
    let share = (i64::from(spare) << 16) / widths.max(1) as i64;
    let span = |range: &[u32; 2]| {
        let [least, most] = range.map(i64::from);
        let even = least + (((most - least) * share) >> 16);
        Span { least: L::of(least), most: L::of(most), even: L::of(even) }
    };
    ranges.0.iter().map(span).collect()
}

#[inline(always)]
fn stake<L: Lane>(lineup: &Lineup<L>, ranges: &Ranges, spare: &mut Spare) {
    let spans = spans::<L>(ranges, spare.units);
    let least_lead = L::from(lineup.ranking == Ranking::Wins);
    for chunk in lineup.chunks() {
        let leads = lineup.leads(chunk, ranges.tops());
        let rooms = lanewise(|lane| leads[lane].max(least_lead) - least_lead);
        let worths =
            lanewise(|lane| u8::from(leads[lane] > L::ZERO) + u8::from(leads[lane] >= least_lead));
        let mut riskiest = Riskiest { risks: [L::MIN; WIDTH], places: [L::ZERO; WIDTH] };
        if lineup.rules.streak.is_none() {
            for (at, ((span, hurdles), &value)) in
                spans.iter().zip(chunk).zip(&lineup.values).enumerate()
            {
                riskiest.consider(at, span, fatal_in_a_sum(hurdles, span.most, value, &rooms));
            }
        } else {
            for (at, span) in spans.iter().enumerate().filter(|(_, span)| span.least < span.most) {
                riskiest.consider(
                    at,
                    span,
                    fatal_with_streak(lineup, chunk, ranges, at, least_lead),
                );
            }
        }
        let Riskiest { risks, places } = riskiest;
        let is_staked = lanewise(|lane| (places[lane] > L::ZERO) & (worths[lane] > 0));
        let unstaked = lanewise(|lane| if is_staked[lane] { 0 } else { worths[lane] });
        spare.stake(0, 0, unstaked.iter().sum::<u8>().into());
        for lane in lanes_where(is_staked) {
            let at = places[lane].into() as usize - 1;
            let extra = spans[at].even - spans[at].least + risks[lane] + L::ONE;
            spare.stake(at, extra.into() as u32, worths[lane].into());
        }
    }
}

/// For each entry, the battlefield whose fatal count is furthest above an even share, and how far.
struct Riskiest<L> {
    risks: [L; WIDTH],
    /// From 1, or 0 for none.
    places: [L; WIDTH],
}

impl<L: Lane> Riskiest<L> {
    #[inline(always)]
    fn consider(&mut self, at: usize, &Span { least, most, even }: &Span<L>, fatal: [L; WIDTH]) {
        let place = L::of(at as i64 + 1);
        for (lane, &fatal) in fatal.iter().enumerate() {
            let risk = if (least <= fatal) & (fatal < most) { fatal - even } else { L::MIN };
            self.places[lane] = self.places[lane].max(only_if(risk > self.risks[lane], place));
            self.risks[lane] = self.risks[lane].max(risk);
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
    lanewise(|lane| {
        let (lost, level, room) = (hurdles.lost.0[lane], hurdles.level.0[lane], rooms[lane]);
        let is_ours = most > level;
        let if_lost = or_none(value > room - only_if(is_ours, value), lost);
        if_lost.max(or_none(is_ours & (value > room), level))
    })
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
    let (leads, least) = (lineup.leads(chunk, counts), L::of(ranges.0[at][0].into()));
    lanewise(|lane| {
        let (lost, level) = (chunk[at].lost.0[lane], chunk[at].level.0[lane]);
        let as_bad_as_least = lost.max(or_none(least > lost, level));
        or_none(leads[lane] < least_lead, as_bad_as_least)
    })
}

/// `count`, or else -1. The plain `if` is not vectorised.
#[inline(always)]
fn or_none<L: Lane>(holds: bool, count: L) -> L {
    count.min(if holds { L::MAX } else { -L::ONE })
}
