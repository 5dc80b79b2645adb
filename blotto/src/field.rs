//! All the allocations of a contest.

use crate::{Battlefields, Scoring, Ties};
use serde::{Deserialize, Serialize};

pub struct Field {
    pub battlefields: Battlefields,
    pub scoring: Scoring,
    /// What an allocation may spend.
    pub units: u32,
    /// Each entry's allocation in turn.
    pub counts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
    pub points: f64,
}

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ranking {
    /// Wins, and half the ties.
    Score,
    Wins,
    Points,
}

impl Ranking {
    /// Higher is better. Scores and wins are in halves, and points may need all 64 bits.
    pub fn key(self, results: Results) -> u64 {
        match self {
            Self::Score => 2 * u64::from(results.wins) + u64::from(results.ties),
            Self::Wins => 2 * u64::from(results.wins),
            Self::Points => Self::key_of_points(results.points),
        }
    }

    /// The float's bits, made to sort as it does.
    pub fn key_of_points(points: f64) -> u64 {
        // A sum of fractions depends on their order in its last 16 bits. Halves never reach them.
        let bits = (points + 0.0).to_bits();
        let bits =
            if points.abs() < (1u64 << 35) as f64 { (bits + 0x8000) & !0xffff } else { bits };
        if points < 0.0 { !bits } else { bits | 1 << 63 }
    }

    /// The score, wins or points that a key stands for, over all the games.
    pub fn amount(self, key: u64) -> f64 {
        match self {
            Self::Score | Self::Wins => key as f64 / 2.0,
            Self::Points => f64::from_bits(if key >> 63 == 0 { !key } else { key ^ 1 << 63 }),
        }
    }
}

impl Results {
    #[inline]
    pub fn add_game(&mut self, [ours, theirs]: [f64; 2]) {
        self.wins += u32::from(ours > theirs);
        self.ties += u32::from(ours == theirs);
        self.losses += u32::from(ours < theirs);
        self.points += ours;
    }

    pub fn games(&self) -> u32 {
        self.wins + self.ties + self.losses
    }

    pub fn score(&self) -> f64 {
        Ranking::Score.key(*self) as f64 / 2.0 / f64::from(self.games().max(1))
    }

    pub fn mean_points(&self) -> f64 {
        self.points / f64::from(self.games().max(1))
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
            results.add_game(self.scoring.points(self.battlefields.values(), allocation, theirs));
        }
        results
    }

    pub(crate) fn column(&self, battlefield: usize) -> Column {
        let mut sorted: Vec<u32> =
            self.allocations().map(|allocation| allocation[battlefield]).collect();
        sorted.sort_unstable();
        let rules = self.scoring.monotone();
        let mut column = Column {
            value: self.battlefields.values()[battlefield],
            margin: rules.map_or(1, |rules| rules.margin_at(battlefield)),
            ties: rules.map_or(Ties::Split, |rules| rules.ties),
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
    pub margin: u32,
    ties: Ties,
    /// Each count once, ascending.
    pub counts: Vec<u32>,
    /// How many entries have fewer than each of those, and then how many entries there are.
    fewer: Vec<u64>,
}

impl Column {
    /// What `count` earns here against all the entries, if the scoring is a sum.
    pub fn half_points(&self, count: u32) -> u64 {
        let taken = self.entries_below((count + 1).saturating_sub(self.margin));
        let level = self.entries_below(count.saturating_add(self.margin)) - taken;
        u64::from(self.value) * (2 * taken + self.ties.halves() * level)
    }

    pub fn entries_below(&self, count: u32) -> u64 {
        self.fewer[self.counts.partition_point(|&known| known < count)]
    }

    /// Under house rules, only nothing, the least that holds an entry off, and the least that takes
    /// the battlefield from it, can change a result. Ascending.
    pub fn counts_worth_trying(&self, units: u32) -> Vec<u32> {
        let steps = |&count: &u32| {
            [(count + 1).saturating_sub(self.margin), count.saturating_add(self.margin)]
        };
        let mut counts: Vec<u32> = self.counts.iter().flat_map(steps).chain([0]).collect();
        counts.sort_unstable();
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
        Field {
            battlefields: Battlefields::new(values.to_vec()),
            scoring: Scoring::default(),
            units,
            counts,
        }
    }

    #[test]
    fn keys_sort_as_points_do() {
        let points = [-1e300, -2.5, -0.25, 0.0, 0.5, 3.0, 34_359_738_367.5, 4e15 + 0.5];
        let keys = points.map(Ranking::key_of_points);
        assert!(keys.is_sorted_by(|a, b| a < b));
        assert_eq!(keys.map(|key| Ranking::Points.amount(key)), points);
        assert_eq!(Ranking::key_of_points(0.1 + 0.2), Ranking::key_of_points(0.3));
        assert_eq!(Ranking::key_of_points(-0.0), Ranking::key_of_points(0.0));
    }
}
