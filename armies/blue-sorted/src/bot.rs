//! `BlueBot` contests just enough value for a majority, and leaves the rest empty.
//!
//! It is about twice as strong as an even spread where it does fight, and picks new battlefields in
//! every round so that nobody can wait for it.

use army_api::{BlottoBot, BlottoRules, Dice};

pub struct BlueBot {
    rules: BlottoRules,
    dice: Dice,
}

impl BlottoBot for BlueBot {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        Self { rules: rules.clone(), dice: Dice::new(seed) }
    }

    fn allocate(&mut self) -> Vec<u32> {
        let (targets, mut value_left) = self.pick_majority();
        let mut units_left = u64::from(self.rules.units);
        let mut allocation = vec![0; self.rules.values.len()];
        // Each takes its share of what is left, so the last takes all of it.
        for field in targets {
            let units = units_left * self.value(field) / value_left;
            allocation[field] = units as u32;
            units_left -= units;
            value_left -= self.value(field);
        }
        allocation
    }
}

impl BlueBot {
    /// Random battlefields that are worth more than half, with none to spare, and their value.
    fn pick_majority(&mut self) -> (Vec<usize>, u64) {
        let mut targets: Vec<usize> = (0..self.rules.values.len()).collect();
        self.dice.shuffle(&mut targets);
        let total: u64 = targets.iter().map(|&field| self.value(field)).sum();
        let mut held = total;
        targets.retain(|&field| {
            let is_needed = 2 * (held - self.value(field)) <= total;
            if !is_needed {
                held -= self.value(field);
            }
            is_needed
        });
        (targets, held)
    }

    fn value(&self, field: usize) -> u64 {
        self.rules.values[field].into()
    }
}
