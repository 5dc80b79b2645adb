//! Allocations as bytes, for the usual small game. Far more players then stay in the cache, and one
//! subtraction compares eight battlefields.

use crate::Battlefields;

const WORDS: usize = 2;
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

type Row = [u64; WORDS];

pub struct Packed {
    /// For each word of a row, the value of every set of its eight battlefields.
    values: [[u64; 256]; WORDS],
    total: u64,
    rows: Vec<Row>,
}

impl Packed {
    /// `units` is each player's allocation in turn. Returns `None` if the game does not fit.
    pub fn new(battlefields: &Battlefields, units: &[u32]) -> Option<Self> {
        if battlefields.count() > 8 * WORDS || units.iter().any(|&count| count >= 0x80) {
            return None;
        }
        let value_of = |word: usize, set: usize| {
            let fields = battlefields.values().iter().skip(8 * word).zip(0..8);
            fields.filter(|&(_, bit)| set >> bit & 1 == 1).map(|(&value, _)| u64::from(value)).sum()
        };
        let pack = |allocation: &[u32]| {
            let mut row = [0; WORDS];
            allocation.iter().enumerate().for_each(|(field, &count)| {
                row[field / 8] |= u64::from(count) << (8 * (field % 8))
            });
            row
        };
        Some(Self {
            values: std::array::from_fn(|word| std::array::from_fn(|set| value_of(word, set))),
            total: battlefields.total(),
            rows: units.chunks(battlefields.count()).map(pack).collect(),
        })
    }

    /// Adds what `Battlefields::half_points` gives for each pair of players.
    pub fn score(&self, pairs: &[[u32; 2]], half_points: &mut Vec<[u64; 2]>) {
        // Fetching every row first lets the cache misses overlap.
        let rows: Vec<Row> =
            pairs.as_flattened().iter().map(|&player| self.rows[player as usize]).collect();
        half_points.extend(rows.as_chunks().0.iter().map(|[first, second]| {
            let (ours, theirs) = (self.not_lost(first, second), self.not_lost(second, first));
            [self.total + ours - theirs, self.total + theirs - ours]
        }));
    }

    /// The value of the battlefields where `ours` has at least as many units.
    #[inline(always)]
    fn not_lost(&self, ours: &Row, theirs: &Row) -> u64 {
        let of_word = |word: usize| {
            // A byte keeps its high bit if it needs no borrow. The product gathers those bits.
            let kept = ((ours[word] | HIGH_BITS) - theirs[word]) & HIGH_BITS;
            self.values[word][(kept.wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize]
        };
        (0..WORDS).map(of_word).sum()
    }
}
