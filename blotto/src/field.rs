//! All the allocations of a contest.

use crate::Battlefields;
use std::cmp::Ordering;

pub struct Field {
    pub battlefields: Battlefields,
    /// What an allocation may spend.
    pub units: u32,
    /// Each entry's allocation in turn.
    pub counts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Results {
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
    pub half_points: u64,
}

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ranking {
    /// Wins, and half the ties.
    Score,
    Wins,
    Points,
}

impl Ranking {
    /// In halves, which keeps it whole.
    pub fn key(self, results: Results) -> u64 {
        match self {
            Self::Score => 2 * u64::from(results.wins) + u64::from(results.ties),
            Self::Wins => 2 * u64::from(results.wins),
            Self::Points => results.half_points,
        }
    }
}

impl Results {
    pub fn games(&self) -> u32 {
        self.wins + self.ties + self.losses
    }

    pub fn score(&self) -> f64 {
        Ranking::Score.key(*self) as f64 / 2.0 / f64::from(self.games().max(1))
    }

    pub fn mean_points(&self) -> f64 {
        self.half_points as f64 / 2.0 / f64::from(self.games().max(1))
    }
}

impl Field {
    pub fn entries(&self) -> usize {
        self.counts.len() / self.battlefields.count()
    }

    pub fn allocations(&self) -> std::slice::ChunksExact<'_, u32> {
        self.counts.chunks_exact(self.battlefields.count())
    }

    /// An allocation against every entry, one game at a time. The fast code is tested against this.
    pub fn play(&self, allocation: &[u32]) -> Results {
        let mut results = Results::default();
        for theirs in self.allocations() {
            let [ours, theirs] = self.battlefields.half_points(allocation, theirs);
            results.half_points += ours;
            *match ours.cmp(&theirs) {
                Ordering::Greater => &mut results.wins,
                Ordering::Equal => &mut results.ties,
                Ordering::Less => &mut results.losses,
            } += 1;
        }
        results
    }

    pub(crate) fn column(&self, battlefield: usize) -> Column {
        let mut sorted: Vec<u32> =
            self.allocations().map(|allocation| allocation[battlefield]).collect();
        sorted.sort_unstable();
        let mut column = Column {
            value: self.battlefields.values()[battlefield],
            counts: Vec::new(),
            fewer: vec![0],
        };
        for run in sorted.chunk_by(PartialEq::eq) {
            column.counts.push(run[0]);
            column.fewer.push(column.fewer[column.fewer.len() - 1] + run.len() as u64);
        }
        column
    }
}

/// What the entries put on one battlefield.
pub(crate) struct Column {
    pub value: u32,
    /// Each count once, ascending.
    pub counts: Vec<u32>,
    /// How many entries have fewer than each of those, and then how many entries there are.
    fewer: Vec<u64>,
}

impl Column {
    /// What `count` earns here against all the entries.
    pub fn half_points(&self, count: u32) -> u64 {
        u64::from(self.value) * (self.entries_below(count) + self.entries_below(count + 1))
    }

    pub fn entries_below(&self, count: u32) -> u64 {
        self.fewer[self.counts.partition_point(|&known| known < count)]
    }

    /// Only nothing, an entry's count, or one more than that, can change a result. Ascending.
    pub fn counts_worth_trying(&self, units: u32) -> Vec<u32> {
        let mut counts: Vec<u32> = [0]
            .into_iter()
            .chain(self.counts.iter().flat_map(|&count| [count, count + 1]))
            .collect();
        counts.dedup();
        counts.retain(|&count| count <= units);
        counts
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    pub fn random_field(values: &[u32], units: u32, entries: usize, seed: u64) -> Field {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut counts = Vec::new();
        for _ in 0..entries {
            let mut cuts: Vec<u32> = values[1..]
                .iter()
                .map(|_| chance.random_range(0..=units))
                .chain([0, units])
                .collect();
            cuts.sort_unstable();
            counts.extend(cuts.windows(2).map(|pair| pair[1] - pair[0]));
        }
        Field { battlefields: Battlefields::new(values.to_vec()), units, counts }
    }
}
