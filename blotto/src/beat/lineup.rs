//! A field laid out for vectors, as the counts that matter against each entry.

use crate::field::{Field, Ranking, Results};
use crate::house_rules::HouseRules;
use crate::lanes::{Chunk, Counter, Lane, Vectors, WIDTH, only_if};

/// What it takes on one battlefield against a chunk of entries.
#[derive(Clone, Copy)]
pub struct Hurdles<L> {
    /// With this many units or fewer, the entry takes the battlefield. It may be -1.
    pub lost: Chunk<L>,
    /// With more than this many, it is taken from the entry.
    pub level: Chunk<L>,
}

pub struct Lineup<'a, L> {
    pub values: Vec<L>,
    pub rules: &'a HouseRules,
    pub ranking: Ranking,
    pub vectors: Vectors,
    /// Each chunk's battlefields in turn.
    hurdles: Vec<Hurdles<L>>,
}

impl<'a, L: Lane> Lineup<'a, L> {
    pub fn new(field: &Field, rules: &'a HouseRules, ranking: Ranking) -> Self {
        let values: Vec<L> = field.battlefields.values().iter().map(|&v| L::of(v.into())).collect();
        // The last chunk is padded with opponents that take every battlefield.
        let padding = Hurdles { lost: Chunk([L::MAX; WIDTH]), level: Chunk([L::MAX; WIDTH]) };
        let mut hurdles = vec![padding; field.entries().div_ceil(WIDTH) * values.len()];
        for (entry, counts) in field.allocations().enumerate() {
            for (at, &count) in counts.iter().enumerate() {
                let (count, margin) = (i64::from(count), i64::from(rules.margin_at(at)));
                let Hurdles { lost, level } = &mut hurdles[entry / WIDTH * values.len() + at];
                lost.0[entry % WIDTH] = L::of((count - margin).max(-1));
                level.0[entry % WIDTH] = L::of((count + margin - 1).min(field.units.into()));
            }
        }
        Self { values, rules, ranking, vectors: Vectors::widest(), hurdles }
    }

    #[inline(always)]
    pub fn chunks(&self) -> impl Iterator<Item = &[Hurdles<L>]> {
        self.hurdles.chunks(self.values.len())
    }

    /// The `Ranking::key` of an allocation, which may overspend.
    pub fn key_of(&self, allocation: impl Iterator<Item = u32> + Clone) -> u64 {
        self.vectors.run(
            #[inline(always)]
            || match self.ranking {
                Ranking::Points => {
                    Ranking::key_of_points(self.half_points(allocation) as f64 / 2.0)
                }
                _ => self.ranking.key(self.wins_and_ties(allocation)),
            },
        )
    }

    #[inline(always)]
    fn wins_and_ties(&self, allocation: impl Iterator<Item = u32> + Clone) -> Results {
        let mut results = Results::default();
        for chunks in self.hurdles.chunks(Counter::MOST_CHUNKS * self.values.len()) {
            let mut counter = Counter::new();
            for chunk in chunks.chunks(self.values.len()) {
                counter.add(&self.leads(chunk, allocation.clone()));
            }
            let [wins, ties] = counter.totals();
            (results.wins, results.ties) = (results.wins + wins, results.ties + ties);
        }
        results
    }

    #[inline(always)]
    fn half_points(&self, allocation: impl Iterator<Item = u32> + Clone) -> i64 {
        let total: i64 = self.values.iter().map(|&value| value.into()).sum();
        let (mut half_points, halves) = (0, self.rules.ties.halves() as i64);
        for chunk in self.chunks() {
            let [ours, theirs] = self.taken(chunk, allocation.clone());
            for lane in 0..WIDTH {
                let (ours, theirs): (i64, i64) = (ours[lane].into(), theirs[lane].into());
                half_points += 2 * ours + halves * (total - ours - theirs);
            }
        }
        half_points
    }

    /// Our points less each entry's.
    #[inline(always)]
    pub fn leads(&self, chunk: &[Hurdles<L>], counts: impl Iterator<Item = u32>) -> [L; WIDTH] {
        let [mut leads, theirs] = self.taken(chunk, counts);
        for lane in 0..WIDTH {
            leads[lane] = leads[lane] - theirs[lane];
        }
        leads
    }

    /// The value of the battlefields that we get, and that each entry gets.
    #[inline(always)]
    fn taken(&self, chunk: &[Hurdles<L>], counts: impl Iterator<Item = u32>) -> [[L; WIDTH]; 2] {
        let [mut ours, mut theirs, mut runs] = [[L::ZERO; WIDTH]; 3];
        let battlefields = chunk.iter().zip(&self.values).zip(counts);
        let Some(streak) = self.rules.streak.map(|streak| L::of(streak.into())) else {
            for ((hurdles, &value), count) in battlefields {
                let count = L::of(count.into());
                for lane in 0..WIDTH {
                    ours[lane] = ours[lane] + only_if(count > hurdles.level.0[lane], value);
                    theirs[lane] = theirs[lane] + only_if(count <= hurdles.lost.0[lane], value);
                }
            }
            return [ours, theirs];
        };
        for ((hurdles, &value), count) in battlefields {
            hurdles.extend(&mut runs, L::of(count.into()), streak);
            for lane in 0..WIDTH {
                ours[lane] = ours[lane] + only_if(runs[lane] > L::ZERO, value);
                theirs[lane] = theirs[lane] + only_if(runs[lane] < L::ZERO, value);
            }
        }
        [ours, theirs]
    }
}

impl<L: Lane> Hurdles<L> {
    /// Fights this battlefield. A run is positive if it is ours, and stays at `streak` once there.
    #[inline(always)]
    pub fn extend(&self, runs: &mut [L; WIDTH], count: L, streak: L) {
        for (lane, run) in runs.iter_mut().enumerate() {
            let is_over = (*run == streak) | (*run == -streak);
            let going = only_if(!is_over, *run);
            let next = only_if(count > self.level.0[lane], going.max(L::ZERO) + L::ONE)
                + only_if(count <= self.lost.0[lane], going.min(L::ZERO) - L::ONE);
            *run = if is_over { *run } else { next };
        }
    }
}
