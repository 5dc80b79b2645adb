//! `RedBot` gives each battlefield a random share, from nothing to twice its value.
//!
//! It is hard to predict in any one round, but it never looks at what its opponent does. Under a
//! short streak, the first battlefields can decide all the rest, and it values them so.

use army_api::{BlottoBot, BlottoRules, Dice};

pub struct RedBot {
    units: u32,
    stakes: Vec<f64>,
    dice: Dice,
}

impl BlottoBot for RedBot {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        let mut stakes: Vec<f64> = rules.values.iter().copied().map(f64::from).collect();
        // A long streak is too rare to plan for.
        let streak = rules.streak.filter(|&streak| 2 * (streak as usize) < stakes.len());
        let (opening, rest) = stakes.split_at_mut(streak.unwrap_or(0) as usize);
        let bonus = rest.iter().sum::<f64>() / opening.len().max(1) as f64;
        opening.iter_mut().for_each(|stake| *stake += bonus);
        Self { units: rules.units, stakes, dice: Dice::new(seed) }
    }

    fn allocate(&mut self) -> Vec<u32> {
        let share_of = |stake: &f64| stake * 2.0 * (1.0 - self.dice.fraction());
        let shares: Vec<f64> = self.stakes.iter().map(share_of).collect();
        let all_shares: f64 = shares.iter().sum();

        // Rounding the running total, and not each share, makes the units add up exactly.
        let (mut shares_so_far, mut placed) = (0.0, 0);
        let mut allocation = Vec::with_capacity(shares.len());
        for share in shares {
            shares_so_far += share;
            let due = (shares_so_far / all_shares * f64::from(self.units)).round() as u32;
            allocation.push(due - placed);
            placed = due;
        }
        allocation
    }
}
