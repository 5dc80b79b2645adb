//! A valid board and rules: all that a battle needs besides its plugins and its seed.

use super::effects::EffectSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub terrain: Terrain,
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effects: Option<EffectSet>,
}

impl Setup {
    pub fn is_function(&self, land: &str) -> bool {
        self.effects.as_ref().is_some_and(|effects| effects.has(land))
    }
}

/// The board before the first turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    pub size: u32,
    /// Each type and its value, sorted by name, so that the order of a file changes no count.
    pub types: Vec<(String, i64)>,
    /// Row by row, each cell's index in `types`.
    pub cells: Vec<u32>,
}

impl Terrain {
    /// Each cell's type, in rows.
    pub fn layout(&self) -> Vec<Vec<String>> {
        let row =
            |cells: &[u32]| cells.iter().map(|&cell| self.types[cell as usize].0.clone()).collect();
        self.cells.chunks(self.size as usize).map(row).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub neighbours: Neighbourhood,
    pub advantage: Advantage,
    pub max_strength: u32,
    pub max_turns: u64,
    /// Squads that each army recruits before the first turn.
    #[serde(default, skip_serializing_if = "is::<0>")]
    pub garrison: u32,
    /// Battles in a row when a pair meets.
    #[serde(default = "one", skip_serializing_if = "is::<1>")]
    pub skirmishes: u32,
}

/// A key with its usual value is left out, so that the lab's rules are written as they always were.
fn is<const USUAL: u32>(value: &u32) -> bool {
    *value == USUAL
}

fn one() -> u32 {
    1
}

impl Rules {
    pub const STRONGEST: u32 = 1000;
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            neighbours: Neighbourhood::Eight,
            advantage: Advantage::Lab,
            max_strength: 5,
            max_turns: 1_000_000,
            garrison: 0,
            skirmishes: 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Neighbourhood {
    Four = 4,
    Eight = 8,
}

impl From<Neighbourhood> for u8 {
    fn from(neighbourhood: Neighbourhood) -> u8 {
        neighbourhood as u8
    }
}

impl TryFrom<u8> for Neighbourhood {
    type Error = &'static str;

    fn try_from(neighbours: u8) -> Result<Self, Self::Error> {
        match neighbours {
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err("a cell has 4 or 8 neighbours"),
        }
    }
}

/// Which work an army is judged by in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Advantage {
    /// The last operation of its turn, and every removal for a battle since.
    Lab,
    /// This removal, and the insertion after its previous battle.
    DeployRetreat,
    /// Its mean insertion plus its mean removal, over the game so far.
    Average,
}
