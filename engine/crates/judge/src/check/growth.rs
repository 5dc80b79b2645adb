//! How each operation's count grows with the size of the structure.

use super::cases::{BOARD, script};
use super::finding::{Finding, Status};
use super::trial::{Examiner, Failure};
use super::workload::{Arrival, Label, SIZES, Workload};
use games::game::Role;
use host::script::{Call, Script, Subject};
use notice::text::grouped;
use serde::Serialize;
use std::collections::BTreeMap;

/// A sample is lumpy if its costliest call is this many times its median. A plain scan's is 2.
const LUMP: u64 = 8;
/// A short run of calls in turns may meet this many lumps that a long run would have paid for.
const LUMPS_FORGIVEN: usize = 2;
const LINEAR: &str = "O(n)";

#[derive(Serialize)]
pub struct Growth {
    pub operation: &'static str,
    /// The mean count for one queue or the map, at each of `SIZES` that there was time for. It is
    /// that of the worst order of arrival.
    pub counts: Vec<f64>,
    pub order: Option<&'static str>,
    #[serde(skip)]
    is_amortised: bool,
}

/// What one operation's calls cost at one size, at the worst of any order of arrival.
#[derive(Clone, Copy, Default)]
struct Costs {
    mean: f64,
    median: u64,
    most: u64,
}

/// The error is a wrong answer or a crash, with the script that shows it.
type Measured<T> = anyhow::Result<Result<T, (Script, Failure)>>;

pub fn measure(examiner: &Examiner, role: Role) -> Measured<Vec<Growth>> {
    let (operations, queues) = match role {
        Role::Army => (["insert", "remove_max"], 3.0),
        _ => (["put", "get"], 1.0),
    };
    let growth = |operation: usize, costs: &[Costs], is_amortised| {
        let counts: Vec<f64> = costs.iter().map(|costs| costs.mean / queues).collect();
        Growth { operation: operations[operation], order: order_of(&counts), counts, is_amortised }
    };
    let sampled = match costs(examiner, role, Workload::Sampled)? {
        Ok(costs) => costs,
        Err(failed) => return Ok(Err(failed)),
    };
    let mut measured = [0, 1].map(|operation| growth(operation, &sampled[operation], false));

    // A lazy structure does many calls' work in one, which a short sample takes for O(n).
    let is_lazy = [0, 1].map(|operation| {
        measured[operation].order == Some(LINEAR)
            && sampled[operation].last().is_some_and(|costs| costs.most > LUMP * costs.median)
    });
    if is_lazy.contains(&true) {
        let is_reading_slow = measured[1].order == Some(LINEAR) && !is_lazy[1];
        let amortised = match costs(examiner, role, Workload::Amortised { is_reading_slow })? {
            Ok(costs) => costs,
            Err(failed) => return Ok(Err(failed)),
        };
        for operation in (0..2).filter(|&operation| is_lazy[operation]) {
            measured[operation] = growth(operation, &amortised[operation], true);
        }
    }
    Ok(Ok(measured.into()))
}

/// For each operation, at each of `SIZES` that there was time for.
fn costs(examiner: &Examiner, role: Role, workload: Workload) -> Measured<[Vec<Costs>; 2]> {
    let mut worst = [(); 2].map(|()| vec![Costs::default(); SIZES.len()]);
    for arrival in [Arrival::Shuffled, Arrival::Ascending, Arrival::Descending] {
        let sizes = &SIZES[..worst[0].len()];
        let (subject, plan) = match role {
            Role::Army => (Subject::Army, workload.for_army(arrival, sizes)),
            _ => (BOARD, workload.for_map(arrival, sizes)),
        };
        let (calls, labels): (Vec<Call>, Vec<Option<Label>>) = plan.into_iter().unzip();
        let script = script(subject, calls);
        let trial = examiner.run(&script)?;
        if let Some(failure) = trial.failure.filter(|failure| !failure.is_timeout) {
            return Ok(Err((script, failure)));
        }
        let mut samples: BTreeMap<Label, Vec<u64>> = BTreeMap::new();
        for ((_, cost), label) in trial.answers.iter().zip(&labels) {
            if let Some(label) = label {
                samples.entry(*label).or_default().push(*cost);
            }
        }
        let unfinished =
            labels[trial.answers.len()..].iter().flatten().map(|label| label.size).min();
        worst.iter_mut().for_each(|costs| costs.truncate(unfinished.unwrap_or(SIZES.len())));
        for (label, mut sample) in samples {
            let Some(worst) = worst[label.operation].get_mut(label.size) else { continue };
            sample.sort_unstable();
            if label.is_in_turns {
                sample.truncate(sample.len() - LUMPS_FORGIVEN);
            }
            let total: f64 = sample.iter().map(|&cost| cost as f64).sum();
            worst.mean = worst.mean.max(total / sample.len() as f64);
            worst.median = worst.median.max(sample[sample.len() / 2]);
            worst.most = worst.most.max(sample[sample.len() - 1]);
        }
    }
    Ok(Ok(worst))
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
        _ => LINEAR,
    })
}

pub fn judge(measured: &[Growth]) -> Finding {
    let orders: Vec<String> = measured
        .iter()
        .map(|growth| {
            let manner = if growth.is_amortised { " amortised" } else { "" };
            format!("{} is {}{manner}", growth.operation, growth.order.unwrap_or("unknown"))
        })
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
        None if measured.iter().any(|growth| growth.order == Some(LINEAR)) => {
            (Status::Warn, format!("{orders}; O(n) is allowed, but it is slow"))
        }
        None => (Status::Pass, orders),
    }
}
