//! `RedBot` gives each battlefield a random share, from nothing to twice its value.
//!
//! It is hard to predict in any one round, but it never looks at what its opponent does.

use army_api::{BlottoBot, BlottoRules, Dice};

pub struct RedBot {
    rules: BlottoRules,
    dice: Dice,
}

impl BlottoBot for RedBot {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        Self { rules: rules.clone(), dice: Dice::new(seed) }
    }

    fn allocate(&mut self) -> Vec<u32> {
        let share_of = |&value: &u32| f64::from(value) * 2.0 * (1.0 - self.dice.fraction());
        let shares: Vec<f64> = self.rules.values.iter().map(share_of).collect();
        let all_shares: f64 = shares.iter().sum();

        // Rounding the running total, and not each share, makes the units add up exactly.
        let (mut shares_so_far, mut placed) = (0.0, 0);
        let mut allocation = Vec::with_capacity(shares.len());
        for share in shares {
            shares_so_far += share;
            let due = (shares_so_far / all_shares * f64::from(self.rules.units)).round() as u32;
            allocation.push(due - placed);
            placed = due;
        }
        allocation
    }
}
