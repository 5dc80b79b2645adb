//! Every entry against every other, a game at a time, for rules that the vectors cannot play.

use crate::{Field, Results, Scoring};
use std::thread;

pub fn pair_by_pair(field: &Field, threads: usize, done: &(dyn Fn(usize) + Sync)) -> Vec<Results> {
    // Halves add up the same in any order. Other fractions do not.
    let threads = if matches!(field.scoring, Scoring::House(_)) { threads.max(1) } else { 1 };
    let (entries, values) = (field.entries(), field.battlefields.values());
    let allocations: Vec<&[u32]> = field.allocations().collect();
    let play_share = |share: usize| {
        let mut results = vec![Results::default(); entries];
        for first in (share..entries).step_by(threads) {
            // Half of the way round a circle meets each pair once, and gives each entry equal work.
            let opponents = (entries - usize::from(2 * first >= entries)) / 2;
            let mut ours = results[first];
            for second in (first + 1..entries).chain(0..first).take(opponents) {
                let points = field.scoring.points(values, allocations[first], allocations[second]);
                ours.add_game(points);
                results[second].add_game([points[1], points[0]]);
            }
            results[first] = ours;
            done(1);
        }
        results
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map(|share| scope.spawn(move || play_share(share))).collect();
        let mut results = play_share(0);
        for other in others {
            for (sum, more) in results.iter_mut().zip(other.join().expect("no thread panicked")) {
                sum.wins += more.wins;
                sum.ties += more.ties;
                sum.losses += more.losses;
                sum.points += more.points;
            }
        }
        results
    })
}
