//! A config as what submissions are marked by.

use super::{Config, FILE_BYTES, Source};
use games::game::{GameKind, Role};
use judge::lineup::{PluginLoader, PluginName};
use marking::lab::{Rubric, Scheme, Setup, Yardstick};
use notice::problem::{Problem, Problems};
use std::path::Path;
use workshop::Starter;

const USUAL_NEEDS: [(Role, usize); 3] = [(Role::Army, 2), (Role::Board, 1), (Role::Effects, 1)];
const USUAL_GAMES: u64 = 20;
/// In fewer, even a clean sweep could be luck.
const FEWEST_GAMES: u64 = 10;
/// They march on a board that is being marked, unless the config names others.
const USUAL_ARMIES: [&str; 2] = ["red-heap", "blue-sorted"];

/// One file read as both games, since one class may hand in armies and bots.
pub struct MarkingConfig {
    pub battle: Config,
    blotto: Config,
}

impl MarkingConfig {
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let path = workshop::lab_top::config(path);
        let source = Source::read(&path, FILE_BYTES)?;
        let mut battle = Config::parse(&source, Some(GameKind::Battle))?;
        battle.files.push(path);
        let refuse = |cause: String| {
            let help = "give a table such as [marks.army] some marks, as configs/graded.toml does with `correct = 40`";
            Problem::new(cause).at(&source.name).help(help).into()
        };
        if battle.schemes.is_empty() && battle.assignment.is_none() {
            return Err(refuse("the config has no marks".to_owned()));
        }
        if let Some(games) = battle.games.filter(|&games| games < FEWEST_GAMES)
            && battle.schemes.iter().any(|scheme| !scheme.beats.is_empty())
        {
            let cause = format!(
                "nobody could earn `beats` with `games = {games}`, since winning them all could be luck"
            );
            let help = format!("set `games` to {FEWEST_GAMES} or more");
            return Err(Problem::new(cause).at(&source.name).help(help).into());
        }
        match battle.schemes.iter().find(|scheme| scheme.parts().all(|(_, marks)| marks < 0.01)) {
            Some(empty) => Err(refuse(format!("[marks.{}] is worth nothing", empty.role.name()))),
            None => Ok(Self { battle, blotto: Config::parse(&source, Some(GameKind::Blotto))? }),
        }
    }

    /// Readies every plugin that the marks need.
    pub fn setup(&mut self, seed: u64, loader: &PluginLoader) -> anyhow::Result<Setup> {
        let schemes = self.battle.schemes.clone().into_iter();
        let starters = self.battle.schemes.iter().flat_map(|scheme| &scheme.starters);
        Ok(Setup {
            needs: self.battle.needs.clone().unwrap_or(USUAL_NEEDS.into()),
            starters: starters.map(|path| Starter::read(path)).collect::<Result<_, _>>()?,
            rubrics: schemes.map(|scheme| self.rubric(scheme, loader)).collect::<Result<_, _>>()?,
            seed,
            games: self.battle.games.unwrap_or(USUAL_GAMES),
        })
    }

    fn rubric(&mut self, scheme: Scheme, loader: &PluginLoader) -> anyhow::Result<Rubric> {
        let role = scheme.role;
        let config = if role == Role::Bot { &mut self.blotto } else { &mut self.battle };
        let references = scheme.beats.iter().map(|it| loader.require(&it.plugin, role));
        let references = references.collect::<Result<Vec<_>, _>>()?;
        let (mut armies, mut board, mut add_on) = (Vec::new(), None, None);
        if !references.is_empty() {
            add_on = config.bind_add_on(loader)?;
            if role == Role::Board {
                let usual = USUAL_ARMIES.map(PluginName::on_command_line);
                let named = config.armies.as_deref().unwrap_or(&usual);
                armies = loader.players(Some(named), named.len(), Role::Army)?;
            } else {
                board = loader.board_for(&config.game, &config.board)?;
            }
            config.check_seats(if role == Role::Board { armies.len() } else { 2 })?;
        }
        if scheme.adapts.is_some()
            && let Some(rule) = &config.rule
        {
            let problem = Problem::new(
                "`adapts` is measured by the house rules, and this config has a rule plugin",
            );
            return Err(rule
                .locate(problem.help("mark bots with `beats`, or leave out the rule"))
                .into());
        }
        let yardstick =
            scheme.work.as_ref().map(|scale| Yardstick::new(scale, role, loader)).transpose()?;
        Ok(Rubric {
            scheme,
            yardstick,
            game: config.game.clone(),
            references,
            armies,
            board,
            add_on,
        })
    }
}
