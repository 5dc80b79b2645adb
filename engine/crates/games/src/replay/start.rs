//! A replay's first line, and the check that it describes a game that could be played.

use super::Replay;
use crate::battle::{Point, Rules, Setup, Terrain};
use crate::game::Game;
use crate::text::quoted;
use crate::{blotto_match, config};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename = "start")]
pub struct Start {
    pub format: u32,
    pub seed: u64,
    #[serde(flatten)]
    pub game: StartOf,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum StartOf {
    Battle {
        map: BTreeMap<String, i64>,
        layout: Vec<Vec<String>>,
        rules: Rules,
        board: String,
        armies: Vec<Placed>,
    },
    Blotto {
        #[serde(flatten)]
        rules: blotto_match::Rules,
        bots: [String; 2],
    },
}

#[derive(Serialize, Deserialize)]
pub struct Placed {
    pub name: String,
    pub at: Point,
}

impl Replay {
    pub(super) fn new(start: Start) -> Result<Self, String> {
        let (game, board, names, places) = match start.game {
            StartOf::Blotto { rules, bots } => {
                (Game::Blotto(rules), String::new(), bots.into(), Vec::new())
            }
            StartOf::Battle { map, layout, rules, board, armies } => {
                let (names, places): (Vec<String>, Vec<Point>) =
                    armies.into_iter().map(|army| (army.name, army.at)).unzip();
                let is_on_board =
                    |point: &&Point| point.iter().all(|&index| (index as usize) < layout.len());
                if places.iter().filter(is_on_board).collect::<HashSet<_>>().len() != places.len() {
                    return Err("each army must start on the board, on a cell of its own".into());
                }
                (
                    Game::Battle(Setup { terrain: terrain(map, &layout)?, rules }),
                    board,
                    names,
                    places,
                )
            }
        };
        config::check_game(&game)
            .and_then(|()| config::check_seats(&game, names.len()))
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
