//! Exact best replies to mixes, worked out from the allocations alone so that they can judge a solver.

use super::answer::{Mix, Objective};
use crate::Battlefields;
use crate::knapsack::{self, Options};

/// The first side's mix gets at least the first number, and the second's gives up at most the second.
pub fn value_range(
    battlefields: &Battlefields,
    units: [u32; 2],
    objective: Objective,
    mixes: &[Mix; 2],
) -> [f64; 2] {
    let best_reply = |side: usize| match objective {
        _ if !is_whole(&mixes[1 - side]) => f64::INFINITY,
        Objective::Points => most_points(battlefields, units[side], &mixes[1 - side]),
        Objective::Wins => most_wins(battlefields, units[side], &mixes[1 - side]),
    };
    [-best_reply(1), best_reply(0)]
}

fn is_whole(mix: &Mix) -> bool {
    (mix.iter().map(|part| part.probability).sum::<f64>() - 1.0).abs() < 1e-9
}

fn most_points(battlefields: &Battlefields, units: u32, against: &Mix) -> f64 {
    let options = |(field, &value): (usize, &u32)| {
        let lead = |count: u32| {
            against
                .iter()
                .map(|part| part.probability * f64::from(count.cmp(&part.allocation[field]) as i8))
                .sum::<f64>()
        };
        (0..=units).map(|count| (count, f64::from(value) * lead(count))).collect()
    };
    knapsack::best_allocation(
        &battlefields.values().iter().enumerate().map(options).collect::<Vec<Options>>(),
        units,
    )
    .0
}

fn most_wins(battlefields: &Battlefields, units: u32, against: &Mix) -> f64 {
    let lead = |reply: &Vec<u32>| {
        against
            .iter()
            .map(|part| {
                part.probability * battlefields.margin(reply, &part.allocation).signum() as f64
            })
            .sum()
    };
    every_allocation(battlefields.count(), units).iter().map(lead).fold(f64::MIN, f64::max)
}

pub fn every_allocation(battlefields: usize, units: u32) -> Vec<Vec<u32>> {
    let mut allocations = vec![vec![units]];
    // The last number is what is left, and each pass splits it in every way.
    for last in 0..battlefields - 1 {
        let split = |start: Vec<u32>| {
            (0..=start[last])
                .map(move |count| [&start[..last], &[count, start[last] - count]].concat())
        };
        allocations = allocations.into_iter().flat_map(split).collect();
    }
    allocations
}
