//! An entrant's games against itself, and the audit of its counts. A board has `check` instead.

use super::arena::Arena;
use crate::check::{Checkup, Scope, Status, Topic};
use crate::lineup::Plugin;
use crate::store::Exclusion;
use games::game::{Game, Limits, Role};
use games::outcome::Culprit;
use host::Prints;
use notice::text::printable;

const QUALIFYING_GAMES: u64 = 4;

#[derive(Default)]
pub struct Qualifier {
    pub exclusion: Option<Exclusion>,
    /// Why someone should read its code, though it may play.
    pub warning: Option<String>,
    pub board_fault: Option<String>,
    pub prints: Prints,
}

pub fn qualify(plugin: &Plugin, arena: &Arena) -> anyhow::Result<Qualifier> {
    if arena.role() == Role::Board {
        // A game alone would miss bugs such as a `put` that does not overwrite.
        return check(plugin, Role::Board, Scope::Everything, arena.limits.timeout);
    }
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
            Culprit::Board | Culprit::AddOn => drop(board_fault.get_or_insert(sentence)),
            // Against itself, even a death between two calls can only be its own doing.
            Culprit::Seat(_) | Culprit::Unknown => drop(exclusion.get_or_insert(Exclusion {
                reason: format!("failed its qualifier: {sentence}"),
                seed: Some(series.seed_of(game)),
                timed_out_at: fault.is_timeout.then_some(arena.limits.timeout),
            })),
        }
    })?;
    let checked = match (&exclusion, arena.game) {
        // Slowness is not held against it.
        (None, Game::Battle(setup)) => {
            let scope = Scope::Audit { max_strength: setup.rules.max_strength };
            check(plugin, Role::Army, scope, arena.limits.timeout.max(Limits::USUAL.timeout))?
        }
        _ => Qualifier { exclusion, ..Qualifier::default() },
    };
    Ok(Qualifier { board_fault, prints, ..checked })
}

fn check(plugin: &Plugin, role: Role, scope: Scope, timeout: f64) -> anyhow::Result<Qualifier> {
    let checkup = Checkup::of(plugin, &[role], scope, timeout)?;
    let failed = checkup.checks.iter().find(|check| check.status == Status::Fail);
    let exclusion = failed.map(|check| {
        Exclusion::because(match check.topic {
            Topic::Honesty => format!("failed the audit of honest counts: {}", check.headline()),
            _ => format!("failed the check \"{}\": {}", check.name, check.headline()),
        })
    });
    let doubt = checkup
        .about(Topic::Honesty)
        .find(|audit| audit.status == Status::Warn && failed.is_none());
    let warning = doubt.map(|audit| {
        let doubt = printable(&format!("{}: {}", plugin.name, audit.headline()));
        format!("{doubt}\n  help: it is ranked all the same, so read its code")
    });
    Ok(Qualifier { exclusion, warning, ..Qualifier::default() })
}
