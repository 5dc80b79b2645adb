//! A replay's first line, and the check that it describes a game that could be played.

use super::FORMAT;
use super::Replay;
use crate::battle::Walk;
use crate::battle::effects::EffectSet;
use crate::battle::{Point, Rules, Setup, Terrain};
use crate::blotto_match;
use crate::chance::SeededChance;
use crate::game::Game;
use crate::limits;
use crate::rule::NamedRule;
use notice::text::quoted;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename = "start")]
pub struct Start {
    format: u32,
    seed: u64,
    #[serde(flatten)]
    game: StartOf,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
enum StartOf {
    Battle {
        map: BTreeMap<String, i64>,
        layout: Vec<Vec<String>>,
        rules: Rules,
        board: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        effects: Option<EffectSet>,
        armies: Vec<Placed>,
    },
    Blotto {
        #[serde(flatten)]
        rules: blotto_match::MatchRules,
        bots: [String; 2],
    },
}

#[derive(Serialize, Deserialize)]
struct Placed {
    name: String,
    at: Point,
}

impl Replay {
    pub(super) fn new(start: Start) -> Result<Self, String> {
        let (game, board, names, places) = match start.game {
            StartOf::Blotto { rules, bots } => {
                (Game::Blotto(rules), String::new(), bots.into(), Vec::new())
            }
            StartOf::Battle { map, layout, rules, board, effects, armies } => {
                if effects.iter().flat_map(|set| &set.names).any(|name| !map.contains_key(name)) {
                    return Err("the map lacks one of the effects".into());
                }
                let (names, places): (Vec<String>, Vec<Point>) =
                    armies.into_iter().map(|army| (army.name, army.at)).unzip();
                let is_on_board =
                    |point: &&Point| point.iter().all(|&index| (index as usize) < layout.len());
                if places.iter().filter(is_on_board).collect::<HashSet<_>>().len() != places.len() {
                    return Err("each army must start on the board, on a cell of its own".into());
                }
                (
                    Game::Battle(Setup { terrain: terrain(map, &layout)?, rules, effects }),
                    board,
                    names,
                    places,
                )
            }
        };
        limits::check_game(&game)
            .and_then(|()| limits::check_seats(&game, names.len()))
            .map_err(|problem| problem.cause)?;
        Ok(Self { game, seed: start.seed, names, board, places, events: Vec::new() })
    }
}

fn terrain(map: BTreeMap<String, i64>, layout: &[Vec<String>]) -> Result<Terrain, String> {
    if layout.iter().any(|row| row.len() != layout.len()) {
        return Err("the layout is not square".into());
    }
    let types: Vec<(String, i64)> = map.into_iter().collect();
    let index_of = |land: &String| {
        let index = types.binary_search_by(|(name, _)| name.cmp(land));
        index
            .map(|index| index as u32)
            .map_err(|_| format!("the type {} is not in the map", quoted(land)))
    };
    let cells = layout.iter().flatten().map(index_of).collect::<Result<_, _>>()?;
    Ok(Terrain { size: layout.len() as u32, types, cells })
}

impl Start {
    /// `names` are by seat.
    pub fn new(game: &Game, seed: u64, names: Vec<String>, board: String) -> Self {
        let game = match game {
            Game::Blotto(rules) => StartOf::Blotto {
                rules: blotto_match::MatchRules {
                    rule: rules.rule.clone().map(|rule| NamedRule {
                        path: String::new(),
                        hash: String::new(),
                        ..rule
                    }),
                    ..rules.clone()
                },
                bots: [0, 1].map(|seat| names[seat].clone()),
            },
            Game::Battle(setup) => {
                let walk = Walk::start(setup, names.len(), &mut SeededChance::new(seed));
                StartOf::Battle {
                    map: setup.terrain.types.iter().cloned().collect(),
                    layout: setup.terrain.layout(),
                    rules: setup.rules,
                    board,
                    effects: setup.effects.clone().map(|set| EffectSet {
                        path: String::new(),
                        hash: String::new(),
                        ..set
                    }),
                    armies: names
                        .into_iter()
                        .zip(walk.places)
                        .map(|(name, at)| Placed { name, at })
                        .collect(),
                }
            }
        };
        Self { format: FORMAT, seed, game }
    }
}
