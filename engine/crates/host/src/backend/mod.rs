//! What sits in a worker's seat: an instance inside a library, or a saved mix.

use crate::blotto_match::Bot;
use crate::mix::MixBot;
use crate::outcome::Faultless;
use crate::plugin::instance::{self, Instance};

pub trait Release {
    fn release(self) -> Faultless<()>;
}

impl<C> Release for Instance<'_, C> {
    fn release(self) -> Faultless<()> {
        Instance::release(self)
    }
}

pub enum AnyBot {
    Plugin(instance::Bot<'static>),
    Mix(MixBot),
}

impl Release for AnyBot {
    fn release(self) -> Faultless<()> {
        if let Self::Plugin(bot) = self { bot.release() } else { Ok(()) }
    }
}

impl Bot for AnyBot {
    fn allocate(&mut self) -> Faultless<&[u32]> {
        match self {
            Self::Plugin(bot) => bot.allocate(),
            Self::Mix(bot) => bot.allocate(),
        }
    }

    fn observe(&mut self, mine: &[u32], theirs: &[u32]) -> Faultless<()> {
        match self {
            Self::Plugin(bot) => bot.observe(mine, theirs),
            Self::Mix(bot) => bot.observe(mine, theirs),
        }
    }
}
