//! What a game reports as it goes. Each event is one line of a replay.

use crate::effort::Average;
use crate::outcome::Tally;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    Garrison {
        army: usize,
        recruits: Vec<u32>,
        count: u64,
    },
    Move {
        turn: u64,
        army: usize,
        to: [u32; 2],
    },
    Effect {
        turn: u64,
        army: usize,
        amount: i64,
        recruits: Vec<u32>,
        count: u64,
        board_count: u64,
    },
    /// In place of an effect, on a cell whose type is a function.
    Function {
        turn: u64,
        army: usize,
        name: String,
        recruits: Vec<[u32; 3]>,
        starves: u32,
        becomes: String,
        count: u64,
        board_count: u64,
    },
    Battle {
        turn: u64,
        armies: [usize; 2],
        costs: [u64; 2],
        /// Where these decide the advantage, the costs are their rounded values.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        averages: Option<[Average; 2]>,
        squads: [[u32; 3]; 2],
        survivors: [[u32; 3]; 2],
        counts: [u64; 2],
    },
    Round {
        round: u64,
        allocations: [Vec<u32>; 2],
        points: [f64; 2],
    },
    Fault {
        turn: u64,
        army: Option<usize>,
        message: String,
    },
    End {
        turns: u64,
        ending: String,
        victor: Option<usize>,
    },
}

impl Event {
    /// The turn or round that it belongs to.
    pub fn turn(&self) -> u64 {
        match *self {
            Self::Garrison { .. } => 0,
            Self::Move { turn, .. }
            | Self::Function { turn, .. }
            | Self::Effect { turn, .. }
            | Self::Battle { turn, .. }
            | Self::Fault { turn, .. } => turn,
            Self::Round { round, .. } => round,
            Self::End { turns, .. } => turns,
        }
    }
}

/// How the first army's cost in a battle compares with the second's. The lower has the advantage.
#[inline]
pub fn compare_costs([first, second]: [u64; 2], averages: Option<[Average; 2]>) -> Ordering {
    averages.map_or(first.cmp(&second), |[first, second]| first.compare(second))
}

pub trait Observer {
    /// Takes a closure, so that a game that nobody watches builds no events.
    fn event(&mut self, event: impl FnOnce() -> Event);

    /// A turn or round is under way.
    fn begin_turn(&mut self, turn: u64);

    /// How a seat stands after an event that changed it. A fault leaves the game as last told.
    fn tally(&mut self, seat: usize, tally: Tally);

    /// The same for the board.
    fn board_count(&mut self, count: u64);
}
