use super::{Army, Backend, Board, Bot, Effects, MadeBot, Rule};
use crate::native::instance::{self, Gate};
use crate::native::load::{load, load_again};
use crate::protocol::Running;
use army_api::abi::{HeapAccount, PluginRef};
use games::blotto_match::MatchRules;
use games::game::Role;
use games::outcome::{Culprit, OrFault};
use std::path::Path;

pub struct Native {
    plugin: PluginRef,
    running: Running<'static>,
}

impl Native {
    /// Its layout is checked only if `is_new`, since that takes longer than the rest.
    pub fn open(
        path: &Path,
        is_new: bool,
        account: &'static HeapAccount,
        running: Running<'static>,
    ) -> Result<Self, String> {
        let plugin = if is_new { load(path) } else { load_again(path) }?;
        plugin.attach()(account);
        Ok(Self { plugin, running })
    }

    fn gate(&self, culprit: Culprit) -> Gate<'static> {
        Gate::new(self.plugin, culprit, self.running)
    }
}

impl Backend for Native {
    fn roles(&self) -> Vec<Role> {
        instance::roles(self.plugin)
    }

    fn army(&self, culprit: Culprit, max_strength: u32) -> OrFault<Army> {
        self.gate(culprit).army(max_strength).map(Army::Native)
    }

    fn board(&self, culprit: Culprit, size: u32) -> OrFault<Board> {
        self.gate(culprit).board(size).map(Board::Native)
    }

    fn effects(&self, culprit: Culprit, max_strength: u32) -> OrFault<Effects> {
        self.gate(culprit).effects(max_strength).map(Effects::Native)
    }

    fn rule(&self, culprit: Culprit) -> OrFault<Rule> {
        self.gate(culprit).rule().map(Rule::Native)
    }

    fn bot(&self, culprit: Culprit, rules: &MatchRules, seed: u64) -> OrFault<Bot> {
        Ok(Box::new(self.gate(culprit).bot(rules, seed)?))
    }
}

impl MadeBot for instance::Bot<'_> {
    fn release(self: Box<Self>) -> OrFault<()> {
        (*self).release()
    }
}
