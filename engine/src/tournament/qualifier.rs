//! An entrant's games against itself, and the audit of its counts.

use super::Arena;
use super::store::Exclusion;
use crate::check;
use crate::game::Game;
use crate::lineup::Plugin;
use crate::outcome::Culprit;
use crate::worker::Prints;

const QUALIFYING_GAMES: u64 = 4;

pub struct Qualifier {
    pub exclusion: Option<Exclusion>,
    pub board_fault: Option<String>,
    pub prints: Prints,
}

pub fn qualify(plugin: &Plugin, arena: &Arena) -> anyhow::Result<Qualifier> {
    let series = arena.series([plugin, plugin]);
    let (mut exclusion, mut board_fault) = (None, None);
    let games = QUALIFYING_GAMES.min(2 * arena.game.seeds_per_block(2));
    let prints = series.play(0..games, None, |game, outcome| {
        let Some((fault, sentence)) =
            outcome.ending.fault().zip(series.describe_fault(game, &outcome))
        else {
            return;
        };
        match fault.culprit {
            Culprit::Board => drop(board_fault.get_or_insert(sentence)),
            // Against itself, even a death between two calls can only be its own doing.
            Culprit::Seat(_) | Culprit::Unknown => drop(exclusion.get_or_insert(Exclusion {
                reason: format!("failed its qualifier: {sentence}"),
                seed: Some(series.seed_of(game)),
                timed_out_at: fault.is_timeout.then_some(arena.limits.timeout),
            })),
        }
    })?;
    if let (None, Game::Battle(setup)) = (&exclusion, arena.game) {
        let cause = check::audit_entrant(plugin, setup.rules.max_strength, arena.limits.timeout)?;
        exclusion = cause
            .map(|cause| Exclusion::because(format!("failed the audit of honest counts: {cause}")));
    }
    Ok(Qualifier { exclusion, board_fault, prints })
}
