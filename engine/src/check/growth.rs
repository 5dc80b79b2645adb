//! How each operation's count grows with the size of the structure.

use super::cases::{BOARD, script};
use super::trial::{Examiner, Failure};
use super::{Finding, Status};
use crate::chance::{Chance, SeededChance};
use crate::game::Role;
use crate::text::grouped;
use crate::worker::script::{Call, Script, Subject};
use serde::Serialize;
use std::collections::BinaryHeap;

pub const SIZES: [usize; 6] = [16, 64, 256, 1024, 4096, 16_384];
const LARGEST: usize = SIZES[SIZES.len() - 1];
/// Operations are sampled, since one that is O(n) would take too long otherwise.
const MOST_SAMPLES: usize = 128;

#[derive(Serialize)]
pub struct Growth {
    pub operation: &'static str,
    /// The mean count for one queue or the map, at each of `SIZES` that there was time for. It is
    /// that of the worst order of arrival.
    pub counts: Vec<f64>,
    pub order: Option<&'static str>,
}

/// Which measurement a call is part of: the operation, and the index of the size.
type Label = Option<(usize, usize)>;

/// The inner error is a wrong answer or a crash, with the script that shows it.
pub fn measure(
    examiner: &Examiner,
    role: Role,
) -> anyhow::Result<Result<Vec<Growth>, (Script, Failure)>> {
    let (subject, operations, queues) = match role {
        Role::Army => (Subject::Army, ["insert", "remove_max"], 3.0),
        _ => (BOARD, ["put", "get"], 1.0),
    };
    let mut worst = [vec![0.0; SIZES.len()], vec![0.0; SIZES.len()]];
    for arrival in [Arrival::Shuffled, Arrival::Ascending, Arrival::Descending] {
        let sizes = &SIZES[..worst[0].len()];
        let plan =
            if role == Role::Army { army_plan(arrival, sizes) } else { map_plan(arrival, sizes) };
        let (calls, labels): (Vec<Call>, Vec<Label>) = plan.into_iter().unzip();
        let script = script(subject.clone(), calls);
        let trial = examiner.run(&script)?;
        if let Some(failure) = trial.failure.filter(|failure| !failure.is_timeout) {
            return Ok(Err((script, failure)));
        }
        let unfinished =
            labels[trial.answers.len()..].iter().flatten().map(|&(_, size)| size).min();
        for (operation, counts) in worst.iter_mut().enumerate() {
            counts.truncate(unfinished.unwrap_or(SIZES.len()));
            for (size, count) in counts.iter_mut().enumerate() {
                let labelled = trial
                    .answers
                    .iter()
                    .zip(&labels)
                    .filter(|(_, label)| **label == Some((operation, size)));
                let (total, calls) = labelled.fold((0.0, 0.0), |(total, calls), ((_, cost), _)| {
                    (total + *cost as f64, calls + 1.0)
                });
                *count = f64::max(*count, total / calls / queues);
            }
        }
    }
    Ok(Ok(operations
        .into_iter()
        .zip(worst)
        .map(|(operation, counts)| Growth { operation, order: order_of(&counts), counts })
        .collect()))
}

#[derive(Clone, Copy)]
enum Arrival {
    Shuffled,
    Ascending,
    Descending,
}

fn samples_at(size: usize) -> usize {
    MOST_SAMPLES.min(size / 2)
}

/// Grows to each size, measuring the last insertions, then removes some and puts them back.
fn army_plan(arrival: Arrival, sizes: &[usize]) -> Vec<(Call, Label)> {
    let (mut chance, mut held, mut calls) = (SeededChance::new(3), BinaryHeap::new(), Vec::new());
    // There are only 1,000 strengths, so an ordered run moves on only where it is measured.
    let mut measured = 0;
    for (index, &size) in sizes.iter().enumerate() {
        while held.len() < size {
            let label = (size - held.len() <= samples_at(size)).then_some((0, index));
            measured += u32::from(label.is_some());
            let strength = match arrival {
                Arrival::Shuffled => 1 + chance.below(1000),
                Arrival::Ascending => 1 + measured,
                Arrival::Descending => 1000 - measured,
            };
            held.push(strength);
            calls.push((Call::Insert([strength; 3]), label));
        }
        let strongest = held.clone().into_sorted_vec().split_off(size - samples_at(size));
        calls.extend(strongest.iter().map(|_| (Call::RemoveMax, Some((1, index)))));
        calls.extend(strongest.iter().map(|&strength| (Call::Insert([strength; 3]), None)));
    }
    calls
}

/// Puts are measured over the last half of the way to each size, so that a table's doubling is
/// spread over the puts that pay for it.
fn map_plan(arrival: Arrival, sizes: &[usize]) -> Vec<(Call, Label)> {
    let mut keys: Vec<String> = (0..LARGEST).map(|key| format!("{key:05}")).collect();
    let mut chance = SeededChance::new(3);
    match arrival {
        Arrival::Shuffled => {
            (1..LARGEST).for_each(|last| keys.swap(last, chance.below(last as u32 + 1) as usize))
        }
        Arrival::Ascending => {}
        Arrival::Descending => keys.reverse(),
    }
    let (mut held, mut calls) = (0, Vec::new());
    for (index, &size) in sizes.iter().enumerate() {
        let put = |position: usize| {
            (Call::Put(keys[position].clone(), 1), (position >= size / 2).then_some((0, index)))
        };
        calls.extend((std::mem::replace(&mut held, size)..size).map(put));
        let sampled = keys[..size].iter().step_by(size / samples_at(size));
        calls.extend(sampled.map(|key| (Call::Get(key.clone()), Some((1, index)))));
    }
    calls
}

/// The nearest of the three, by the ratio of the count at the largest size to that at the small ones.
fn order_of(counts: &[f64]) -> Option<&'static str> {
    let (&[small, second, _, ..], Some(&large)) = (counts, counts.last()) else { return None };
    let (ratio, linear) =
        (large / small.max(second).max(1.0), (SIZES[counts.len() - 1] / SIZES[1]) as f64);
    // From 64 to 16,384 a logarithm grows 2.3 times, and less with a fixed cost beside it.
    Some(match ratio {
        ..1.3 => "O(1)",
        _ if ratio < (2.0 * linear).sqrt() => "O(log n)",
        _ => "O(n)",
    })
}

pub fn judge(measured: &[Growth]) -> Finding {
    let orders: Vec<String> = measured
        .iter()
        .map(|growth| format!("{} is {}", growth.operation, growth.order.unwrap_or("unknown")))
        .collect();
    let orders = orders.join(", and ");
    match measured
        .iter()
        .map(|growth| growth.counts.len())
        .min()
        .and_then(|reached| SIZES.get(reached))
    {
        Some(size) => {
            (Status::Warn, format!("{orders}; it timed out before {} entries", grouped(size)))
        }
        None if measured.iter().any(|growth| growth.order == Some("O(n)")) => {
            (Status::Warn, format!("{orders}; O(n) is allowed, but it is slow"))
        }
        None => (Status::Pass, orders),
    }
}
