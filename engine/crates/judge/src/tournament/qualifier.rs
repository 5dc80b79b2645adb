//! An entrant's games against itself, and the audit of its counts. A board has `check` instead.

use super::arena::Arena;
use crate::check::{self, AuditResult, Checkup, Status};
use crate::lineup::Plugin;
use crate::store::Exclusion;
use games::game::{Game, Role};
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
        return qualify_board(plugin, arena);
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
    let mut warning = None;
    if let (None, Game::Battle(setup)) = (&exclusion, arena.game) {
        let mut exclude = |reason| exclusion = Some(Exclusion::because(reason));
        match check::audit_entrant(plugin, setup.rules.max_strength, arena.limits.timeout)? {
            AuditResult::Clear => {}
            AuditResult::Doubtful(doubts) => {
                warning = Some(format!(
                    "the counts of {} may be too low: {doubts}\n  \
                     help: it is ranked all the same, so read its code",
                    printable(&plugin.name)
                ))
            }
            AuditResult::Dishonest(cause) => {
                exclude(format!("failed the audit of honest counts: {cause}"))
            }
            AuditResult::Broken(cause) => exclude(format!("failed its qualifier: {cause}")),
        }
    }
    Ok(Qualifier { exclusion, warning, board_fault, prints })
}

/// A game alone would miss bugs such as a `put` that does not overwrite.
fn qualify_board(plugin: &Plugin, arena: &Arena) -> anyhow::Result<Qualifier> {
    let checks = Checkup::of(plugin, &[Role::Board], arena.limits.timeout)?.checks;
    let gist = |message: &str| message.lines().next().unwrap_or_default().to_owned();
    let exclusion = checks.iter().find(|check| check.status == Status::Fail).map(|check| {
        Exclusion::because(format!("failed the check \"{}\": {}", check.name, gist(&check.message)))
    });
    let audit = checks.iter().find(|check| check.name.ends_with("honest counts"));
    let doubt = audit.filter(|audit| audit.status == Status::Warn && exclusion.is_none());
    let warning = doubt.map(|audit| {
        let doubt = printable(&format!("{}: {}", plugin.name, gist(&audit.message)));
        format!("{doubt}\n  help: it is ranked all the same, so read its code")
    });
    Ok(Qualifier { exclusion, warning, ..Qualifier::default() })
}
