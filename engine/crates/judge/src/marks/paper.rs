//! All that a mark depends on, but for the submission.

use super::scheme::Scheme;
use crate::lineup::Plugin;
use games::game::Game;
use serde_json::{Value, json};

pub struct Paper {
    /// In the order in which roles are tried. There is at least one.
    pub rubrics: Vec<Rubric>,
    pub seed: u64,
    /// Against each reference.
    pub games: u64,
}

/// A scheme, with the plugins that its games need.
pub struct Rubric {
    pub scheme: Scheme,
    pub game: Game,
    /// One for each of the scheme's `beats`.
    pub references: Vec<Plugin>,
    /// Those that march on a board that is being marked.
    pub armies: Vec<Plugin>,
    pub board: Option<Plugin>,
    pub add_on: Option<Plugin>,
}

impl Paper {
    /// The hash of each plugin, other than a submission, that plays a part in a mark.
    pub fn libraries(&self) -> Value {
        let all = self.rubrics.iter().flat_map(|it| {
            it.references.iter().chain(&it.armies).chain(&it.board).chain(&it.add_on)
        });
        all.map(|plugin| (plugin.name.clone(), plugin.library.hash.clone())).collect()
    }

    /// A hash of the rules and the schemes, which no comment or spacing in the config changes.
    pub fn fingerprint(&self) -> String {
        let rubric = |Rubric { scheme, game, armies, board, .. }: &Rubric| {
            let others: Vec<_> = armies.iter().chain(board).map(|plugin| &plugin.name).collect();
            json!([scheme.role, Vec::from_iter(scheme.parts()), scheme.forbid, game, others])
        };
        workshop::hash([
            json!([self.games, self.rubrics.iter().map(rubric).collect::<Value>()]).to_string()
        ])
    }
}
