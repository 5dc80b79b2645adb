//! The games that had a fault in them.

use super::scan::scan;
use super::standings::Standings;
use crate::series::fault_sentence;
use crate::store::{Blame, FaultedGame, Played};
use crate::store::{Entry, Store, Terms, TournamentKind};
use games::chance::nth_seed;
use games::game::player_in;

/// One game with a fault in it.
pub struct Incident<'a> {
    pub seated: Vec<&'a Entry>,
    pub board: Option<&'a Entry>,
    /// The side at fault, as an index into [`Standings::sides`]. If there is none, the game is void.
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
        if self.faulted_games == 0 {
            return Ok(());
        }
        let (sides, terms) = (self.sides(), &self.terms);
        let add_game = |pairing: [usize; 2], game: u64, played: &Played| {
            let Played::Fault(fault) = played else { return };
            let (players, board) = match &terms.format {
                TournamentKind::Boards(armies) => {
                    (armies.iter().collect(), Some(sides[pairing[0]]))
                }
                _ => (pairing.map(|side| sides[side]).to_vec(), terms.board.as_ref()),
            };
            let seats = players.len();
            visit(Incident {
                seated: (0..seats).map(|seat| players[player_in(seat, game, seats)]).collect(),
                board,
                culprit: match fault.blame {
                    Blame::Side(side) => Some(pairing[usize::from(side) % 2]),
                    _ => None,
                },
                seed: nth_seed(terms.seed, game / seats as u64),
                sentence: describe(fault, terms, &players, board),
            });
        };
        scan(store, terms, &self.ids(), add_game, |_| {})
    }
}

pub(super) fn describe(
    fault: &FaultedGame,
    terms: &Terms,
    players: &[&Entry],
    board: Option<&Entry>,
) -> String {
    let player = |index: usize| players.get(index).map(|player| &player.name);
    let name = match fault.blame {
        Blame::Side(side) => player(side.into()),
        Blame::Army(army) => player(army as usize),
        Blame::Board => board.map(|board| &board.name),
        Blame::AddOn => terms.game.add_on_name(),
        Blame::Unknown => None,
    };
    fault_sentence(&terms.game, name.map(String::as_str), fault.turn, &fault.message)
}
