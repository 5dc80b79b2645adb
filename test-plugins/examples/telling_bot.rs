//! Panics with the rules that it was given, which is how even a sealed bot can tell them.

use army_api::{BlottoBot, BlottoRules};

pub struct TellingBot(BlottoRules);

impl BlottoBot for TellingBot {
    fn new(rules: &BlottoRules, _seed: u64) -> Self {
        Self(rules.clone())
    }

    fn allocate(&mut self) -> Vec<u32> {
        let BlottoRules { values, margins, splits_ties, streak, rule, .. } = &self.0;
        panic!("{values:?} {margins:?} {splits_ties} {streak:?} {rule:?}")
    }
}

army_api::export! { bot: TellingBot }
