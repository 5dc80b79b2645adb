//! The Battling Priority Queue game and its referee. `docs/battle.md` states the rules.

pub mod effects;
mod extent;
mod game;
mod land;
mod march;
mod referee;
mod roster;
mod setup;
mod survey;
#[cfg(test)]
mod tests;
mod torus;
mod walk;

pub use game::{ending, play, survivors};
pub use land::Land;
pub use march::{Itinerary, March};
pub use roster::Roster;
pub use setup::{Advantage, Neighbourhood, Rules, Setup, Terrain};
pub use survey::Survey;
pub use walk::Walk;

use crate::outcome::OrFault;

/// The strengths of a man, an elf and a dwarf. 0 is no soldier.
pub type Squad = [u32; 3];

/// A row and a column.
pub type Point = [u32; 2];

/// What a plugin answered, and what that added to its count.
pub struct Answer<T> {
    pub value: T,
    pub cost: u64,
}

impl<T> Answer<T> {
    #[inline(always)]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { value: convert(self.value), cost: self.cost }
    }
}

/// An answer, or the reason that none came.
pub type Reply<T> = OrFault<Answer<T>>;

pub trait Army {
    fn insert(&mut self, squad: Squad) -> Reply<()>;
    fn remove_max(&mut self) -> Reply<Squad>;
    fn is_empty(&mut self) -> Reply<bool>;
}

pub trait Board {
    fn layout_get(&mut self, point: [i64; 2]) -> Reply<&str>;
    fn layout_replace(&mut self, point: [i64; 2], land: &str) -> Reply<()>;
    fn map_get(&mut self, key: &str) -> Reply<Option<i64>>;
    fn map_put(&mut self, key: &str, value: i64) -> Reply<()>;
}
