//! Files that describe a game, in TOML or the lab's text format, read into validated types.

mod lab;
mod limits;
mod source;
mod terrain;
#[cfg(test)]
mod tests;
mod toml;
mod write;

pub use limits::{BATTLEFIELD_VALUE, check_game, check_seats};
pub use source::Source;
pub use write::to_toml;

use crate::battle::{Rules, Setup};
use crate::embedded;
use crate::game::{Game, GameKind};
use crate::problem::{Problem, Problems};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Config {
    pub game: Game,
    pub seed: Option<u64>,
    pub plugin_folders: Vec<PathBuf>,
    pub armies: Option<Vec<Mention>>,
    /// How many seats to fill if no armies are named.
    pub seats: usize,
    /// Where the file names or counts its armies.
    pub seats_place: String,
    pub board: Mention,
    /// Those that it was read from, which no output may replace.
    pub files: Vec<PathBuf>,
}

/// A plugin's name or path, as the user gave it.
#[derive(Clone, Debug)]
pub struct Mention {
    pub text: String,
    /// The folder that a path starts from.
    pub folder: PathBuf,
    pub place: Option<String>,
}

impl Mention {
    pub fn on_command_line(text: &str) -> Self {
        Self { text: text.to_owned(), folder: PathBuf::new(), place: None }
    }

    /// Points a problem at this mention, if it was in a file.
    pub fn locate(&self, problem: Problem) -> Problem {
        Problem { place: self.place.clone().or(problem.place), ..problem }
    }
}

impl Config {
    /// Reads a file, or standard input for `-`. `kind` overrides the game that it names.
    pub fn read(path: &Path, kind: Option<GameKind>) -> Result<Self, Problems> {
        let mut config = Self::parse(&Source::read(path, limits::FILE_BYTES)?, kind)?;
        config.files.push(path.to_owned());
        Ok(config)
    }

    /// The default rules: for a battle, on the lab's board.
    pub fn usual(kind: Option<GameKind>) -> Self {
        Self::parse(&Source::new("the lab's board", embedded::file("configs/lab.txt")), kind)
            .expect("the lab's board is valid")
    }

    pub fn parse(source: &Source, kind: Option<GameKind>) -> Result<Self, Problems> {
        if is_toml(source) {
            return toml::parse(source, kind);
        }
        let file = lab::parse(source)?;
        Ok(Self {
            game: match kind {
                Some(GameKind::Blotto) => Game::Blotto(Default::default()),
                _ => Game::Battle(Setup { terrain: file.terrain, rules: Rules::default() }),
            },
            seed: None,
            plugin_folders: Vec::new(),
            armies: None,
            seats: file.seats,
            seats_place: file.seats_place,
            board: Mention::on_command_line("european-hash"),
            files: Vec::new(),
        })
    }
}

/// Standard input has no file name, so the text decides: the lab's format has no `=`.
fn is_toml(source: &Source) -> bool {
    source.name.to_lowercase().ends_with(".toml")
        || source
            .text
            .lines()
            .any(|line| line.split('#').next().is_some_and(|code| code.contains('=')))
}
