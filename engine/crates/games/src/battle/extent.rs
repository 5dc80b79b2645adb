//! About how large a game can get, which sets its limits.

use super::{Setup, Terrain};

pub struct Extent {
    /// Squads that the land can raise before it is worn out or the turns run out.
    pub squads: u64,
    moves: u64,
    /// The battles that more skirmishes than one add.
    rematches: u64,
    types: u64,
    cells: u64,
    seats: u64,
}

impl Setup {
    /// What the functions may raise between them in one game.
    pub fn most_squads_from_effects(&self) -> u64 {
        let Terrain { types, cells, .. } = &self.terrain;
        let is_function = |cell: &&u32| self.is_function(&types[**cell as usize].0);
        self.effects
            .as_ref()
            .map_or(0, |_| Self::most_squads_from(cells.iter().filter(is_function).count() as u64))
    }

    pub fn most_squads_from(function_cells: u64) -> u64 {
        10_000 + 200 * function_cells
    }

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
        let garrisons = u64::from(self.rules.garrison) * seats as u64;
        // Each round of visits to worn land starves one more squad a cell than the round before.
        visits += (2 * garrisons * cells.len() as u64).isqrt();
        let most_moves = self.rules.max_turns * seats as u64;
        // A function may never wear out.
        let moves = if self.effects.is_some() { most_moves } else { visits.min(most_moves) };
        Extent {
            squads: yields.min(moves * highest.max(0).unsigned_abs())
                + garrisons
                + self.most_squads_from_effects(),
            moves,
            rematches: moves * u64::from(self.rules.skirmishes - 1),
            types: types.len() as u64 + 2 * lowest.abs_diff(highest.max(0)),
            cells: cells.len() as u64,
            seats: seats as u64,
        }
    }
}

impl Extent {
    /// Calls to the plugins.
    pub fn operations(&self) -> u64 {
        2 * self.squads + 5 * self.moves + self.rematches + self.cells
    }

    /// List accesses if every queue and the map were searched from end to end each time.
    pub fn slowest_steps(&self) -> f64 {
        let queue_length = (self.squads / self.seats + 1) as f64;
        6.0 * (self.squads + self.moves + self.rematches) as f64 * queue_length
            + 2.0 * (self.moves + self.types) as f64 * self.types as f64
            + 100.0 * self.operations() as f64
    }

    /// Room for roomy nodes in lists that have just doubled.
    pub fn most_bytes(&self) -> u64 {
        3 * 128 * self.squads + 128 * self.cells + 256 * self.types + (32 << 10) * self.seats
    }
}
