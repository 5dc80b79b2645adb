//! `BlueBot` contests just enough value for a majority, and leaves the rest empty.
//!
//! It is about twice as strong as an even spread where it does fight, and picks new battlefields in
//! every round so that nobody can wait for it. Its stacks are tall, so it needs no plan for a margin.
//! Under a short streak, it stakes all on an early run.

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
        let targets = self.pick_run().unwrap_or_else(|| self.pick_majority());
        let mut units_left = u64::from(self.rules.units);
        let mut allocation = vec![0; self.rules.values.len()];
        // Each takes its share of what is left, so the last takes all of it.
        let mut weight_left: u64 = targets.iter().map(|&(_, weight)| weight).sum();
        for (field, weight) in targets {
            let units = units_left * weight / weight_left;
            allocation[field] = units as u32;
            units_left -= units;
            weight_left -= weight;
        }
        allocation
    }
}

impl BlueBot {
    /// A streak that starts too early for one to come before it, and that wins more than half.
    /// It needs all its battlefields alike, so each weighs the same.
    fn pick_run(&mut self) -> Option<Vec<(usize, u64)>> {
        let (length, count) = (self.rules.streak? as usize, self.rules.values.len());
        let value_from = |start: usize| (start..count).map(|field| self.value(field)).sum::<u64>();
        let starts = (0..length.min(count + 1 - length))
            .take_while(|&start| 2 * value_from(start) > value_from(0));
        let start = self.dice.below(starts.count());
        // A majority is cheaper than a run of half the battlefields.
        (2 * length < count).then(|| (start..start + length).map(|field| (field, 1)).collect())
    }

    /// Random battlefields that are worth more than half, with none to spare. Each weighs its value.
    fn pick_majority(&mut self) -> Vec<(usize, u64)> {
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
        targets.into_iter().map(|field| (field, self.value(field))).collect()
    }

    fn value(&self, field: usize) -> u64 {
        self.rules.values[field].into()
    }
}
