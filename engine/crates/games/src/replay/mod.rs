//! Replays: a game as JSON lines. `docs/formats.md` describes them.

mod battle;
mod playback;
mod read;
mod start;

pub use battle::Battle;
pub use playback::{Playback, State};
pub use read::{MOST_BYTES, parse};
pub use start::Start;

use crate::battle::Point;
use crate::event::Event;
use crate::game::Game;

/// A game under the rules of release 1.0.0 is still written as format 1.
const FORMAT: u32 = 2;

/// A whole game that is known to keep the rules.
pub struct Replay {
    pub game: Game,
    pub seed: u64,
    /// By seat.
    pub names: Vec<String>,
    /// The board plugin's name, and where the armies start. Blotto has neither.
    pub board: String,
    pub places: Vec<Point>,
    /// The last is the end.
    pub events: Vec<Event>,
}

impl Replay {
    pub fn turns(&self) -> u64 {
        self.events.last().map_or(0, Event::turn)
    }
}

type Checked = Result<(), String>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}
