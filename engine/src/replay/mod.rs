//! Replays: a game as JSON lines. `docs/formats.md` describes them.

mod write;

pub use write::record;

use crate::battle::{Point, Rules};
use crate::blotto_match;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const FORMAT: u32 = 1;

/// The first line.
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
