//! Ranks an allocation against a whole field, quickly if it is near one that has been ranked.

use crate::field::{Field, Ranking, Results};
use crate::lanes::{Chunk, Counter, Lane, Vectors, WIDTH, gain};

pub struct Ranker<L> {
    /// Each battlefield's value, and every entry's units there.
    battlefields: Vec<(L, Vec<Chunk<L>>)>,
    ranking: Ranking,
    vectors: Vectors,
}

/// Every entry's margin against an allocation, which is changed a battlefield at a time.
pub struct Margins<L> {
    allocation: Vec<u32>,
    chunks: Vec<Chunk<L>>,
}

impl<L: Lane> Ranker<L> {
    pub fn new(field: &Field, ranking: Ranking) -> Self {
        let battlefield = |(index, &value): (usize, &u32)| {
            // The last chunk is padded with opponents that nobody can match.
            let mut theirs = vec![Chunk([L::MAX; WIDTH]); field.entries().div_ceil(WIDTH)];
            for (lane, entry) in
                theirs.iter_mut().flat_map(|chunk| &mut chunk.0).zip(field.allocations())
            {
                *lane = L::of(entry[index].into());
            }
            (L::of(value.into()), theirs)
        };
        Self {
            battlefields: field.battlefields.values().iter().enumerate().map(battlefield).collect(),
            ranking,
            vectors: Vectors::widest(),
        }
    }

    /// For an allocation of nothing.
    pub fn margins(&self) -> Margins<L> {
        let mut chunks = vec![Chunk([L::ZERO; WIDTH]); self.battlefields[0].1.len()];
        for (value, theirs) in &self.battlefields {
            for (margins, theirs) in chunks.iter_mut().zip(theirs) {
                let lanes = margins.0.iter_mut().zip(theirs.0);
                lanes
                    .for_each(|(margin, theirs)| *margin = *margin + gain(L::ZERO, theirs, *value));
            }
        }
        Margins { allocation: vec![0; self.battlefields.len()], chunks }
    }

    /// Moves `margins` to an allocation, which may overspend, and ranks it.
    pub fn key_of(&self, allocation: impl Iterator<Item = u32>, margins: &mut Margins<L>) -> u64 {
        self.vectors.run(
            #[inline(always)]
            || {
                let counts = margins.allocation.iter_mut().zip(allocation);
                for ((value, theirs), (old, new)) in self.battlefields.iter().zip(counts) {
                    if *old != new {
                        let change = [*old, new].map(|count| L::of(count.into()));
                        shift(&mut margins.chunks, theirs, change, *value);
                        *old = new;
                    }
                }
                self.rank(&margins.chunks)
            },
        )
    }

    #[inline(always)]
    fn rank(&self, margins: &[Chunk<L>]) -> u64 {
        let mut key = 0;
        for chunks in margins.chunks(Counter::MOST_CHUNKS) {
            let mut counter = Counter::new();
            for chunk in chunks {
                counter.add(&chunk.0);
            }
            let [wins, ties] = counter.totals();
            key += self.ranking.key(Results { wins, ties, ..Results::default() });
        }
        key
    }
}

#[inline(always)]
fn shift<L: Lane>(margins: &mut [Chunk<L>], theirs: &[Chunk<L>], [old, new]: [L; 2], value: L) {
    for (margins, theirs) in margins.iter_mut().zip(theirs) {
        let (mut moved, theirs) = (margins.0, theirs.0);
        for lane in 0..WIDTH {
            moved[lane] =
                moved[lane] - gain(old, theirs[lane], value) + gain(new, theirs[lane], value);
        }
        margins.0 = moved;
    }
}
