//! All that a mark depends on, but for the hand-in.

use super::scheme::Scheme;
use super::work::Yardstick;
use games::game::Game;
use judge::lineup::Plugin;
use serde_json::{Value, json};
use workshop::Starter;

pub struct Setup {
    /// In the order in which roles are tried. There is at least one.
    pub rubrics: Vec<Rubric>,
    pub starters: Vec<Starter>,
    /// How many components of each role a group must have.
    pub needs: Vec<(games::game::Role, usize)>,
    pub seed: u64,
    /// Against each reference.
    pub games: u64,
}

/// A scheme, with the plugins that it needs.
pub struct Rubric {
    pub scheme: Scheme,
    pub game: Game,
    pub yardstick: Option<Yardstick>,
    /// One for each of the scheme's `beats`.
    pub references: Vec<Plugin>,
    /// Those that march on a board that is being marked.
    pub armies: Vec<Plugin>,
    pub board: Option<Plugin>,
    pub add_on: Option<Plugin>,
}

impl Setup {
    /// Each plugin, other than a hand-in, that plays a part in a mark.
    pub fn plugins(&self) -> impl Iterator<Item = &Plugin> {
        self.rubrics.iter().flat_map(|it| {
            let of_work = it.yardstick.iter().flat_map(|yardstick| &yardstick.references);
            it.references.iter().chain(&it.armies).chain(&it.board).chain(&it.add_on).chain(of_work)
        })
    }

    /// The hash of each of them, by name.
    pub fn libraries(&self) -> Value {
        self.plugins().map(|plugin| (plugin.name.clone(), plugin.library.hash.clone())).collect()
    }

    /// A hash of the rules and the schemes, which no comment or spacing in the config changes.
    pub fn fingerprint(&self) -> String {
        let rubric = |Rubric { scheme, game, armies, board, .. }: &Rubric| {
            let others: Vec<_> = armies.iter().chain(board).map(|plugin| &plugin.name).collect();
            let work =
                scheme.work.as_ref().map(|it| json!([it.reference.name(), it.full, it.none]));
            json!([scheme.role, Vec::from_iter(scheme.parts()), work, scheme.forbid, game, others])
        };
        let starters: Vec<String> = self.starters.iter().map(Starter::fingerprint).collect();
        workshop::hash([json!([
            self.games,
            self.needs,
            self.rubrics.iter().map(rubric).collect::<Value>(),
            starters
        ])
        .to_string()])
    }
}
