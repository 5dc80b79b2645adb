use super::{Army, Backend, Board, Bot, MadeBot};
use crate::sealed::{self, Sealed};
use games::blotto_match::MatchRules;
use games::game::Role;
use games::outcome::{Culprit, Faultless};

impl Backend for Sealed {
    fn roles(&self) -> Vec<Role> {
        self.roles()
    }

    fn army(&self, culprit: Culprit, max_strength: u32) -> Faultless<Army> {
        Ok(Army::Sealed(Box::new(self.army(culprit, max_strength)?)))
    }

    fn board(&self, culprit: Culprit, size: u32) -> Faultless<Board> {
        Ok(Board::Sealed(Box::new(self.board(culprit, size)?)))
    }

    fn sees_scoring(&self) -> bool {
        self.sees_scoring()
    }

    fn bot(&self, culprit: Culprit, rules: &MatchRules, seed: u64) -> Faultless<Bot> {
        Ok(Box::new(self.bot(culprit, rules, seed)?))
    }
}

impl MadeBot for sealed::Bot {
    fn release(self: Box<Self>) -> Faultless<()> {
        Ok(())
    }
}
