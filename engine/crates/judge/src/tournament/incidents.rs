//! The games that had a fault in them.

use super::scan::scan;
use super::standings::Standings;
use crate::series::fault_sentence;
use crate::store::{Blame, FaultedGame, Played};
use crate::store::{Entry, Store};
use games::chance::nth_seed;
use games::game::player_in;

/// One game with a fault in it.
pub struct Incident<'a> {
    pub seated: [&'a Entry; 2],
    /// The row at fault. If there is none, the game is void.
    pub culprit: Option<usize>,
    pub seed: u64,
    pub sentence: String,
}

impl Standings {
    /// Goes through the faults. There may be millions, so they are not kept.
    pub fn for_each_incident(
        &self,
        store: &Store,
        mut visit: impl FnMut(Incident),
    ) -> anyhow::Result<()> {
        if self.void_games == 0 && self.rows.iter().all(|row| row.record.faults == 0) {
            return Ok(());
        }
        let add_game = |pairing: [usize; 2], game: u64, played: &Played| {
            let Played::Fault(FaultedGame { blame, turn, message }) = played else { return };
            let (culprit, name) = match *blame {
                Blame::Side(side) => {
                    let row = pairing[usize::from(side) % 2];
                    (Some(row), Some(&self.rows[row].entry.name))
                }
                Blame::Board => (None, self.terms.board.as_ref().map(|board| &board.name)),
                Blame::Effects => (None, self.terms.game.effects().map(|set| &set.plugin)),
                Blame::Unknown => (None, None),
            };
            visit(Incident {
                seated: [0, 1].map(|seat| &self.rows[pairing[player_in(seat, game, 2)]].entry),
                culprit,
                seed: nth_seed(self.terms.seed, game / 2),
                sentence: fault_sentence(
                    &self.terms.game,
                    name.map(String::as_str),
                    *turn,
                    message,
                ),
            });
        };
        scan(store, &self.terms, &self.ids(), add_game, |_| {})
    }
}
