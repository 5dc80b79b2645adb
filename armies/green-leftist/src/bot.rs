//! `GreenBot` remembers its opponent's last rounds, and plays what would have scored most on them.
//!
//! Points add up over the battlefields, so the best reply is a knapsack problem, which dynamic
//! programming solves in O(battlefields × units × rounds remembered). A streak is no sum, so the
//! first battlefields are only given the value of all that they can decide.

use army_api::{BlottoBot, BlottoRules, Dice};
use std::collections::VecDeque;

const MEMORY: usize = 12;
/// A larger budget is planned in lots, to keep the table small. Up to this the reply is exact.
const MOST_LOTS: u32 = 256;

pub struct GreenBot {
    rules: BlottoRules,
    dice: Dice,
    seen: VecDeque<Vec<u32>>,
}

/// One way to play a battlefield.
#[derive(Clone, Copy)]
struct Bid {
    units: u32,
    lots: usize,
    /// Half-points over the remembered rounds.
    gain: u64,
}

impl BlottoBot for GreenBot {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        Self { rules: rules.clone(), dice: Dice::new(seed), seen: VecDeque::new() }
    }

    fn allocate(&mut self) -> Vec<u32> {
        let mut allocation = self.best_reply();
        self.spend_the_rest(&mut allocation);
        allocation
    }

    fn observe(&mut self, _mine: &[u32], theirs: &[u32]) {
        self.seen.push_front(theirs.to_vec());
        self.seen.truncate(MEMORY);
    }
}

impl GreenBot {
    fn best_reply(&self) -> Vec<u32> {
        let budget = self.rules.units.min(MOST_LOTS) as usize;
        let bids: Vec<Vec<Bid>> =
            (0..self.rules.values.len()).map(|field| self.bids(field, budget)).collect();

        // best[f][l] is the most that the first f battlefields can gain with l lots.
        let mut best = vec![vec![0; budget + 1]];
        for (field, bids) in bids.iter().enumerate() {
            let mut row = vec![0; budget + 1];
            for bid in bids {
                for (most, before) in row[bid.lots..].iter_mut().zip(&best[field]) {
                    *most = u64::max(*most, before + bid.gain);
                }
            }
            best.push(row);
        }

        // Walk back through the table to find the bids that made the last number.
        let mut allocation = vec![0; bids.len()];
        let mut lots = budget;
        for field in (0..bids.len()).rev() {
            let was_chosen = |bid: &&Bid| {
                bid.lots <= lots && best[field][lots - bid.lots] + bid.gain == best[field + 1][lots]
            };
            let bid = bids[field].iter().find(was_chosen).expect("some bid made this number");
            allocation[field] = bid.units;
            lots -= bid.lots;
        }
        allocation
    }

    fn stake(&self, field: usize) -> u64 {
        let (values, streak) = (&self.rules.values, self.rules.streak.unwrap_or(0) as usize);
        // A long streak is too rare to plan for.
        let opening = if 2 * streak < values.len() { streak } else { 0 };
        let rest = || values[opening..].iter().map(|&value| u64::from(value)).sum::<u64>();
        u64::from(values[field]) + if field < opening { rest() / opening as u64 } else { 0 }
    }

    /// The least that holds off `theirs`, and the least that takes the battlefield from them.
    fn thresholds(&self, field: usize, theirs: u32) -> [u32; 2] {
        let margin = self.rules.margins[field];
        [(theirs + 1).saturating_sub(margin), theirs + margin]
    }

    /// Only nothing, or a threshold of a count that was seen, can be worth bidding. Holding off
    /// gains half as much on the opponent as taking, whether or not ties are split.
    fn bids(&self, field: usize, budget: usize) -> Vec<Bid> {
        let thresholds: Vec<u32> =
            self.seen.iter().flat_map(|theirs| self.thresholds(field, theirs[field])).collect();
        let mut counts = [&thresholds[..], &[0]].concat();
        counts.retain(|&units| units <= self.rules.units);
        counts.sort_unstable();
        counts.dedup();
        let stake = self.stake(field);
        let bid = |units: u32| {
            let halves = thresholds.iter().filter(|&&threshold| units >= threshold).count() as u64;
            let lots = (u64::from(units) * budget as u64).div_ceil(self.rules.units.into());
            Bid { units, lots: lots as usize, gain: halves * stake }
        };
        counts.into_iter().map(bid).collect()
    }

    /// Tops up battlefields that the last round would have lost, then spreads what is still left.
    fn spend_the_rest(&mut self, allocation: &mut [u32]) {
        let mut left = self.rules.units - allocation.iter().sum::<u32>();
        let mut fields: Vec<usize> = (0..allocation.len()).collect();
        self.dice.shuffle(&mut fields);
        for &field in &fields {
            let short = self.seen.front().map_or(0, |last| {
                self.thresholds(field, last[field])[1].saturating_sub(allocation[field])
            });
            if short <= left {
                allocation[field] += short;
                left -= short;
            }
        }
        for (done, &field) in fields.iter().enumerate() {
            let share = left / (fields.len() - done) as u32;
            allocation[field] += share;
            left -= share;
        }
    }
}
