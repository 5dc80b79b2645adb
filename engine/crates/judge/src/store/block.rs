//! The results of one block of a pairing's games, as they are stored.

use super::EntrantId;
use games::effort::Effort;
use games::game::{Role, player_in};
use games::outcome::{Culprit, Ending, Outcome, Verdict};
use serde::{Deserialize, Serialize};

pub struct Block {
    /// Two entrants in name order, or an entrant and the format's opponent. The
    /// first has seat 0 in the even games.
    pub pairing: [EntrantId; 2],
    /// The number of its first game.
    pub start: u64,
    pub games: Vec<Played>,
    /// The limit that was in force, if a game timed out.
    pub timed_out_at: Option<f64>,
}

/// Stores hold a list of these in postcard's encoding, so nothing here may change or be reordered.
/// A side is an index into the pairing, not a seat.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Played {
    /// A Blotto match, or a battle that release 1.0.0 stored.
    Whole {
        winning_side: Option<u8>,
        turns: u64,
        counts: [u64; 2],
    },
    Fault(FaultedGame),
    WholeBattle {
        winning_side: Option<u8>,
        turns: u64,
        counts: [u64; 2],
        efforts: [Effort; 2],
    },
    /// A whole game in a ranking of boards.
    Hosted {
        turns: u64,
        board_count: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultedGame {
    pub blame: Blame,
    pub turn: u64,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Blame {
    Side(u8),
    Board,
    Unknown,
    AddOn,
    /// In a ranking of boards, the army at this place in the line-up.
    Army(u32),
}

impl Block {
    pub fn new(pairing: [EntrantId; 2], start: u64) -> Self {
        Self { pairing, start, games: Vec::new(), timed_out_at: None }
    }

    /// `role` is the entrants'.
    pub fn add(&mut self, outcome: Outcome, role: Role, timeout: f64) {
        let (game, turns) = (self.start + self.games.len() as u64, outcome.turns);
        let player = |seat: usize| player_in(seat, game, outcome.seats.len());
        // With two seats, the map from seats to sides is its own inverse.
        let tallies = || [0, 1].map(|side| outcome.seats[player(side)]);
        let counts = || tallies().map(|tally| tally.count);
        let whole = |winning_side| match role {
            Role::Board => Played::Hosted { turns, board_count: outcome.board_count },
            Role::Army => {
                let efforts = tallies().map(|tally| tally.effort);
                Played::WholeBattle { winning_side, turns, counts: counts(), efforts }
            }
            _ => Played::Whole { winning_side, turns, counts: counts() },
        };
        self.games.push(match outcome.ending {
            Ending::Victory(seat) => whole(Some(player(seat) as u8)),
            Ending::Tie | Ending::MaxTurns => whole(None),
            Ending::Fault(fault) => {
                self.timed_out_at = self.timed_out_at.or(fault.is_timeout.then_some(timeout));
                let blame = match fault.culprit {
                    Culprit::Seat(seat) if role == Role::Board => Blame::Army(player(seat) as u32),
                    Culprit::Seat(seat) => Blame::Side(player(seat) as u8),
                    Culprit::Board => Blame::Board,
                    Culprit::AddOn => Blame::AddOn,
                    Culprit::Unknown => Blame::Unknown,
                };
                Played::Fault(FaultedGame { blame, turn: turns, message: fault.message })
            }
        });
    }

    pub fn has_void_game(&self) -> bool {
        self.games.iter().any(|played| played.verdict(0) == Verdict::Void)
    }
}

impl Played {
    pub fn verdict(&self, side: usize) -> Verdict {
        match self {
            Self::Hosted { .. } => Verdict::Tie,
            Self::Whole { winning_side, .. } | Self::WholeBattle { winning_side, .. } => {
                Verdict::of_whole_game(winning_side.map(usize::from), side)
            }
            Self::Fault(fault) => match fault.blame {
                Blame::Side(faulty) => Verdict::of_fault(Some(faulty.into()), side),
                Blame::Board | Blame::AddOn | Blame::Unknown | Blame::Army(_) => {
                    Verdict::of_fault(None, side)
                }
            },
        }
    }
}
