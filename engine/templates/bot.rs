//! A Blotto bot. It plays already, and is easy to beat.

#![forbid(unsafe_code)]

use army_api::{BlottoBot, BlottoRules, Dice};

/// Spreads its units evenly, and drops the rest on a random battlefield. Replace it with something
/// better.
pub struct MyBot {
    rules: BlottoRules,
    /// Take all chance from these, so that a match can be played again.
    dice: Dice,
}

impl BlottoBot for MyBot {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        Self { rules: rules.clone(), dice: Dice::new(seed) }
    }

    fn allocate(&mut self) -> Vec<u32> {
        let battlefields = self.rules.values.len();
        let mut allocation = vec![self.rules.units / battlefields as u32; battlefields];
        allocation[self.dice.below(battlefields)] += self.rules.units % battlefields as u32;
        allocation
    }

    fn observe(&mut self, _mine: &[u32], _theirs: &[u32]) {
        // Called after each round. Learn from the opponent here.
    }
}

army_api::export! { bot: MyBot }

#[test]
fn every_unit_is_placed() {
    let mut bot = MyBot::new(&BlottoRules::new(vec![1, 2, 3], 10, 1), 0);
    assert_eq!(bot.allocate().iter().sum::<u32>(), 10);
}
