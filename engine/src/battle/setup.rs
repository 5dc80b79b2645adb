//! A valid board and rules: all that a battle needs besides its plugins and its seed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub terrain: Terrain,
    pub rules: Rules,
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
}

/// About how large a game can get.
pub struct Extent {
    /// Squads that the land can raise before it is worn out or the turns run out.
    pub squads: u64,
    moves: u64,
    types: u64,
    cells: u64,
    seats: u64,
}

impl Setup {
    pub fn extent(&self, seats: usize) -> Extent {
        let Terrain { types, cells, .. } = &self.terrain;
        let values = types.iter().map(|&(_, value)| value);
        let (lowest, highest) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let (mut yields, mut visits) = (0, 0);
        for &cell in cells {
            let value = types[cell as usize].1.max(0).unsigned_abs();
            yields += value * (value + 1) / 2;
            // Armies starve about as long as they were fed.
            visits += 2 * (value + 1);
        }
        let moves = visits.min(self.rules.max_turns * seats as u64);
        Extent {
            squads: yields.min(moves * highest.max(0).unsigned_abs()),
            moves,
            types: types.len() as u64 + 2 * lowest.abs_diff(highest.max(0)),
            cells: cells.len() as u64,
            seats: seats as u64,
        }
    }
}

impl Extent {
    /// Calls to the plugins.
    pub fn operations(&self) -> u64 {
        2 * self.squads + 5 * self.moves + self.cells
    }

    /// List accesses if every queue and the map were searched from end to end each time.
    pub fn slowest_steps(&self) -> f64 {
        let queue_length = (self.squads / self.seats + 1) as f64;
        6.0 * (self.squads + self.moves) as f64 * queue_length
            + 2.0 * (self.moves + self.types) as f64 * self.types as f64
            + 100.0 * self.operations() as f64
    }

    /// Room for roomy nodes in lists that have just doubled.
    pub fn most_bytes(&self) -> u64 {
        3 * 128 * self.squads + 128 * self.cells + 256 * self.types + (32 << 10) * self.seats
    }
}
