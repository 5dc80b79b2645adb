//! Back ends: each makes armies, boards and bots from one kind of file.

mod instances;
mod mix;
mod native;
#[cfg(feature = "sealed")]
mod sealed;

pub use instances::{Army, Board};
pub use mix::SavedMix;
pub use native::Native;

use games::blotto_match::{self, MatchRules};
use games::game::Role;
use games::outcome::{Culprit, Fault, Faultless};

pub type Effects = crate::native::instance::Effects<'static>;
pub type Rule = crate::native::instance::Rule<'static>;
pub type Bot = Box<dyn MadeBot>;

/// One opened file. What it makes answers for its faults as `culprit`.
pub trait Backend {
    fn roles(&self) -> Vec<Role>;

    fn army(&self, culprit: Culprit, _max_strength: u32) -> Faultless<Army> {
        Err(Fault::new(culprit, "has no army"))
    }

    fn board(&self, culprit: Culprit, _size: u32) -> Faultless<Board> {
        Err(Fault::new(culprit, "has no board"))
    }

    fn effects(&self, culprit: Culprit, _max_strength: u32) -> Faultless<Effects> {
        Err(Fault::new(culprit, "has no effects"))
    }

    fn rule(&self, culprit: Culprit) -> Faultless<Rule> {
        Err(Fault::new(culprit, "has no rule"))
    }

    /// Whether its bot is told of any scoring but the handout's.
    fn sees_scoring(&self) -> bool {
        false
    }

    fn bot(&self, culprit: Culprit, rules: &MatchRules, seed: u64) -> Faultless<Bot>;
}

pub trait MadeBot: blotto_match::Bot {
    /// Runs its destructor, which can fault.
    fn release(self: Box<Self>) -> Faultless<()>;
}
