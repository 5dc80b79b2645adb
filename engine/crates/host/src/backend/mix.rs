use super::{Backend, Bot, MadeBot};
use blotto::solve::Equilibrium;
use games::blotto_match::MatchRules;
use games::game::Role;
use games::mix::{self, MixBot};
use games::outcome::{Culprit, Fault, OrFault};
use std::path::Path;

pub struct SavedMix(Equilibrium);

impl SavedMix {
    pub fn open(path: &Path) -> Result<Self, String> {
        let bytes = std::fs::read(path).map_err(|error| format!("cannot be read: {error}"))?;
        mix::parse(&bytes).map(Self)
    }
}

impl Backend for SavedMix {
    fn roles(&self) -> Vec<Role> {
        vec![Role::Bot]
    }

    fn bot(&self, culprit: Culprit, rules: &MatchRules, seed: u64) -> OrFault<Bot> {
        Ok(Box::new(MixBot::new(&self.0, rules, seed).map_err(|cause| Fault::new(culprit, cause))?))
    }
}

impl MadeBot for MixBot {
    fn release(self: Box<Self>) -> OrFault<()> {
        Ok(())
    }
}
