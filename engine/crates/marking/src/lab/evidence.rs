//! Runs the checks, the scripts and the games that one plugin's mark rests on.

use super::duel::{self, Duel};
use super::setup::{Rubric, Setup};
use crate::assessment::{LostGame, WorkReport};
use games::game::{Game, Limits, Role};
use host::Isolation;
use judge::adaptation::Adaptation;
use judge::check::{self, Checkup, SIZES, Scope};
use judge::lineup::{Plugin, PluginLoader};
use judge::series::Series;
use workshop::Found;

/// Seconds for each sequence of calls. It is generous, so that a busy machine costs no marks.
pub const CHECK_TIMEOUT: f64 = Limits::USUAL.timeout;
/// For a plot that earns nothing, so that a slow hand-in stays quick to mark.
const PLOT_TIMEOUT: f64 = 0.3;

pub struct Evidence {
    pub checkup: Checkup,
    pub work: Option<WorkReport>,
    pub adaptation: Option<Result<Adaptation, String>>,
    /// One for each reference, if it passed its checks.
    pub duels: Vec<Duel>,
    pub game: Option<LostGame>,
}

impl Evidence {
    pub fn gather(
        setup: &Setup,
        rubric: &Rubric,
        found: &Found,
        plugin: &Plugin,
        loader: &PluginLoader,
    ) -> anyhow::Result<Self> {
        let (scheme, role) = (&rubric.scheme, rubric.scheme.role);
        let is_audited = scheme.work.is_some() && !plugin.is_sealed();
        let scope = if scheme.needs_every_check() || is_audited {
            Scope::Everything
        } else {
            Scope::Answers
        };
        let mut checkup = Checkup::of(plugin, &[role], scope, CHECK_TIMEOUT)?;
        let assess =
            |yardstick: &super::Yardstick| yardstick.assess(found, plugin, setup.seed, loader);
        let work = rubric.yardstick.as_ref().map(assess).transpose()?;
        if scope == Scope::Answers
            && work.as_ref().is_some_and(|it| it.ratio.is_some() && it.share < 1.0)
        {
            checkup.growth = check::growth_of(plugin, role, PLOT_TIMEOUT)?;
        }
        let adaptation = match (&rubric.game, scheme.adapts) {
            (Game::Blotto(rules), Some(_)) => Some(Adaptation::of(plugin, rules)?),
            _ => None,
        };
        let (mut duels, mut game) = (Vec::new(), None);
        for reference in rubric.references.iter().filter(|_| checkup.passed()) {
            let is_board = role == Role::Board;
            let players =
                if is_board { rubric.armies.iter().collect() } else { vec![plugin, reference] };
            let games = setup.games.next_multiple_of(players.len() as u64);
            let series = Series {
                game: &rubric.game,
                limits: rubric.game.limits(players.len()),
                players,
                board: rubric.board.as_ref(),
                add_on: rubric.add_on.as_ref(),
                seed: setup.seed,
                isolation: Isolation::Worker,
            };
            duels.push(match is_board {
                true => duel::of_boards(&series, [plugin, reference], games, &mut game)?,
                false => duel::of_players(&series, games, &mut game)?,
            });
        }
        Ok(Self { checkup, work, adaptation, duels, game })
    }

    pub fn has_timed_out(&self) -> bool {
        self.checkup.has_hung
            || self.checkup.growth.iter().any(|growth| growth.counts.len() < SIZES.len())
            || self.duels.iter().any(|duel| matches!(duel, Duel::TimedOut(_)))
    }
}
