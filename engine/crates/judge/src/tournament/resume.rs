//! Starts a tournament, or takes it up from its store.

use super::admission::{Applicants, admit};
use super::arena::Arena;
use super::print_log::PrintLog;
use crate::lineup::{Plugin, Recruiter};
use crate::series::pick_seed;
use crate::store::{Shard, Store, Terms};
use games::game::Game;
use notice::Notices;

/// What was asked for. What is left open is the store's, if it has begun.
pub struct Request<'a> {
    pub game: &'a Game,
    pub board: Option<&'a Plugin>,
    pub effects: Option<&'a Plugin>,
    pub seed: Option<u64>,
    pub timeout: Option<f64>,
    pub games_per_pairing: u64,
    pub shard: Shard,
    pub jobs: usize,
}

impl Request<'_> {
    /// Plays what the store lacks, and returns how many games that added. `before_commit` sees the
    /// store with its new terms and field, just before they are committed.
    pub fn play(
        &self,
        applicants: &Applicants,
        recruiter: &Recruiter,
        store: &mut Store,
        before_commit: impl FnOnce(&Store) -> anyhow::Result<()>,
    ) -> anyhow::Result<u64> {
        let (&Self { game, board, effects, jobs, .. }, notices) = (self, recruiter.notices);
        let terms = self.terms(store.terms_if_begun()?.as_ref(), notices);
        store.check_terms(&terms)?;
        let limits = game.limits(2).with_timeout(Some(terms.timeout));
        let arena = Arena { game, board, effects, seed: terms.seed, limits, jobs, notices };
        let mut prints = PrintLog::new(store.folder());
        let admitted = admit(applicants, recruiter, &arena, store, &mut prints)?;
        let field = store.atomically(|store| {
            let field = admitted.enter(store, &terms, notices)?;
            before_commit(store).map(|()| field)
        })?;
        arena.play(&field, store, &mut prints)
    }

    fn terms(&self, stored: Option<&Terms>, notices: Notices) -> Terms {
        let seed = self.seed.or(stored.map(|stored| stored.seed));
        let timeout = self.timeout.or(stored.map(|stored| stored.timeout));
        Terms {
            game: self.game.clone(),
            seed: seed.unwrap_or_else(|| pick_seed(notices)),
            games_per_pairing: self.games_per_pairing.next_multiple_of(2),
            block_length: stored
                .map_or(2 * self.game.seeds_per_block(2), |stored| stored.block_length),
            timeout: self.game.limits(2).with_timeout(timeout).timeout,
            shard: self.shard,
            board: self.board.map(|board| board.entry(None)),
        }
    }
}
