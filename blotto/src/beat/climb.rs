//! A local search for a good allocation, which gives the exact search something to prune with.

use crate::field::{Field, Ranking};

/// Games that may be played. More would find little that the exact search does not find as fast.
const EFFORT: usize = 6_000_000;
const STARTS: usize = 8;

/// Climbs from the best few of a sample of the entries, by moving units between battlefields.
pub fn climb(field: &Field, ranking: Ranking, must_stop: &dyn Fn() -> bool) -> (u64, Vec<u32>) {
    let (battlefields, trials) =
        (field.battlefields.count(), (EFFORT / field.entries()).clamp(4, 5000));
    let judged = |allocation: Vec<u32>| (ranking.key(field.play(&allocation)), allocation);
    let topped_up = |entry: &[u32]| {
        let mut allocation = entry.to_vec();
        allocation[battlefields - 1] += field.units - entry.iter().sum::<u32>();
        allocation
    };
    let sample = field.allocations().step_by(field.entries().div_ceil(trials / 4)).enumerate();
    let mut starts: Vec<_> = sample
        .take_while(|&(index, _)| index == 0 || !must_stop())
        .map(|(_, entry)| judged(topped_up(entry)))
        .collect();
    starts.sort_by(|a, b| b.cmp(a));
    starts.truncate(STARTS);

    let sizes = (0..=field.units.ilog2().saturating_sub(3)).map(|power| 1 << power);
    let moves = sizes.flat_map(|size| {
        (0..battlefields.pow(2)).map(move |pair| (pair / battlefields, pair % battlefields, size))
    });
    for best in &mut starts {
        for (from, to, size) in
            moves.clone().cycle().take(trials / STARTS).take_while(|_| !must_stop())
        {
            let mut moved = best.1.clone();
            let size = moved[from].min(size);
            moved[from] -= size;
            moved[to] += size;
            let tried = judged(moved);
            if tried.0 >= best.0 {
                *best = tried;
            }
        }
    }
    starts.into_iter().max().expect("a field has an entry")
}
