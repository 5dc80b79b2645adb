//! The best allocation under a rule of which nothing is known. Units that are kept back count as
//! one more place to put them, so every search covers the short entries too.

use super::climb::climb;
use super::{Best, EFFORT_BY_GAMES, Found, MustStop};
use crate::field::{Field, Ranking};
use crate::solve::every_allocation;

/// A game with no more allocations than this may be searched in full.
const MOST_ALLOCATIONS: f64 = 300_000.0;
/// How many amounts are tried for a move from one place.
const AMOUNTS: u32 = 50;

pub fn beat(field: &Field, ranking: Ranking, allows_short: bool, must_stop: MustStop) -> Best {
    let battlefields = field.battlefields.count();
    let (places, trials) =
        (battlefields + usize::from(allows_short), EFFORT_BY_GAMES / field.counts.len());
    let key_of = |allocation: &[u32]| ranking.key(field.play(&allocation[..battlefields]));
    let allocations: f64 = (1..places).map(|at| 1.0 + f64::from(field.units) / at as f64).product();
    let is_small = allocations <= MOST_ALLOCATIONS.min(trials as f64) && places <= 20;
    let (key, mut allocation) = if is_small {
        let all = every_allocation(places, field.units).into_iter().enumerate();
        let tried =
            all.take_while(|(at, _)| *at == 0 || !must_stop()).map(|(_, it)| (key_of(&it), it));
        tried.max().expect("there is an allocation")
    } else {
        polish(
            climb(field, allows_short, EFFORT_BY_GAMES, key_of, must_stop),
            trials / 2,
            &key_of,
            must_stop,
        )
    };
    allocation.truncate(battlefields);
    Best {
        results: field.play(&allocation),
        allocation,
        bound: (is_small && !must_stop()).then_some(key),
    }
}

/// Makes the best move of any amount, until none gains. The climb moves only a few amounts.
fn polish(
    mut best: Found,
    mut trials: usize,
    key_of: &dyn Fn(&[u32]) -> u64,
    must_stop: MustStop,
) -> Found {
    loop {
        let (before, from_here) = best.clone();
        for (from, to) in (0..from_here.len().pow(2))
            .map(|pair| (pair / from_here.len(), pair % from_here.len()))
            .filter(|(from, to)| from != to)
        {
            for amount in (1..=from_here[from])
                .rev()
                .step_by(from_here[from].div_ceil(AMOUNTS).max(1) as usize)
            {
                if trials == 0 || must_stop() {
                    return best;
                }
                let mut moved = from_here.clone();
                (moved[from], moved[to], trials) =
                    (moved[from] - amount, moved[to] + amount, trials - 1);
                best = best.max((key_of(&moved), moved));
            }
        }
        if best.0 == before {
            return best;
        }
    }
}
