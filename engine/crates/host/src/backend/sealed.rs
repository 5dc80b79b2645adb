use super::{Army, Backend, Board, Bot, Effects, MadeBot, Rule};
use crate::sealed::{self, Sealed};
use games::blotto_match::MatchRules;
use games::game::Role;
use games::outcome::{Culprit, OrFault};

impl Backend for Sealed {
    fn roles(&self) -> Vec<Role> {
        self.roles()
    }

    fn army(&self, culprit: Culprit, max_strength: u32) -> OrFault<Army> {
        Ok(Army::Sealed(Box::new(self.army(culprit, max_strength)?)))
    }

    fn board(&self, culprit: Culprit, size: u32) -> OrFault<Board> {
        Ok(Board::Sealed(Box::new(self.board(culprit, size)?)))
    }

    fn effects(&self, culprit: Culprit, max_strength: u32) -> OrFault<Effects> {
        Ok(Effects::Sealed(Box::new(self.effects(culprit, max_strength)?)))
    }

    fn rule(&self, culprit: Culprit) -> OrFault<Rule> {
        Ok(Rule::Sealed(Box::new(self.rule(culprit)?)))
    }

    fn has_private_dice(&self) -> bool {
        self.has_private_dice()
    }

    fn bot(&self, culprit: Culprit, rules: &MatchRules, seed: u64) -> OrFault<Bot> {
        Ok(Box::new(self.bot(culprit, rules, seed)?))
    }
}

impl MadeBot for sealed::Bot {
    fn release(self: Box<Self>) -> OrFault<()> {
        Ok(())
    }
}
