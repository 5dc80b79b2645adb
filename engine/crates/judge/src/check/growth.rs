//! How each operation's count grows with the size of the structure.

use super::cases::{BOARD, script};
use super::finding::{Finding, Status};
use super::trial::{Failure, ScriptRunner};
use super::workload::{Arrival, Label, SIZES, Workload};
use games::game::Role;
use host::script::{Call, Script, Subject};
use notice::text::grouped;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A sample is lumpy if its costliest call is this many times its median. A plain scan's is 2.
const LUMP: u64 = 8;
/// A short run of calls in turns may meet this many lumps that a long run would have paid for.
const LUMPS_FORGIVEN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    #[serde(rename = "O(1)")]
    Constant,
    #[serde(rename = "O(log n)")]
    Logarithmic,
    /// Faster than a logarithm, and slower than a line.
    #[serde(rename = "unclear")]
    Unclear,
    #[serde(rename = "O(n)")]
    Linear,
}

impl Order {
    pub fn name(self) -> &'static str {
        match self {
            Self::Constant => "O(1)",
            Self::Logarithmic => "O(log n)",
            Self::Unclear => "unclear",
            Self::Linear => "O(n)",
        }
    }
}

#[derive(Serialize)]
pub struct Growth {
    pub operation: &'static str,
    /// The mean count for one queue or the map, at each of `SIZES` that there was time for. It is
    /// that of the worst order of arrival.
    pub counts: Vec<f64>,
    pub order: Option<Order>,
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

pub fn measure(runner: &ScriptRunner, role: Role) -> Measured<Vec<Growth>> {
    let (operations, queues) = match role {
        Role::Army => (["insert", "remove_max"], 3.0),
        _ => (["put", "get"], 1.0),
    };
    let growth = |operation: usize, costs: &[Costs], is_amortised| {
        let counts: Vec<f64> = costs.iter().map(|costs| costs.mean / queues).collect();
        Growth { operation: operations[operation], order: order_of(&counts), counts, is_amortised }
    };
    let sampled = match costs(runner, role, Workload::Sampled)? {
        Ok(costs) => costs,
        Err(failed) => return Ok(Err(failed)),
    };
    let mut measured = [0, 1].map(|operation| growth(operation, &sampled[operation], false));

    // A lazy structure does many calls' work in one, which a short sample takes for O(n).
    let is_lazy = [0, 1].map(|operation| {
        measured[operation].order == Some(Order::Linear)
            && sampled[operation].last().is_some_and(|costs| costs.most > LUMP * costs.median)
    });
    if is_lazy.contains(&true) {
        let is_reading_slow = measured[1].order == Some(Order::Linear) && !is_lazy[1];
        let amortised = match costs(runner, role, Workload::Amortised { is_reading_slow })? {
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
fn costs(runner: &ScriptRunner, role: Role, workload: Workload) -> Measured<[Vec<Costs>; 2]> {
    let mut worst = [(); 2].map(|()| vec![Costs::default(); SIZES.len()]);
    for arrival in [Arrival::Shuffled, Arrival::Ascending, Arrival::Descending] {
        let sizes = &SIZES[..worst[0].len()];
        let (subject, plan) = match role {
            Role::Army => (Subject::Army, workload.for_army(arrival, sizes)),
            _ => (BOARD, workload.for_map(arrival, sizes)),
        };
        let (calls, labels): (Vec<Call>, Vec<Option<Label>>) = plan.into_iter().unzip();
        let script = script(subject, calls);
        let trial = runner.run(&script)?;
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

/// From the largest sizes alone, so that nothing done at the small ones can change it.
fn order_of(counts: &[f64]) -> Option<Order> {
    let &[.., first, _, before, last] = counts else { return None };
    // Each size is four times the one before, so this is the power of n over the last step.
    let slope = (last / before.max(1.0)).log(4.0);
    Some(match slope {
        0.7.. => Order::Linear,
        0.3.. => Order::Unclear,
        // From 256 to 16,384 a logarithm grows 1.75 times, and less with a fixed cost beside it.
        _ if last >= 1.2 * first.max(1.0) => Order::Logarithmic,
        _ => Order::Constant,
    })
}

/// Such as "insert is O(1), and remove_max is O(n)".
pub fn describe(measured: &[Growth]) -> String {
    let order = |growth: &Growth| {
        let manner = if growth.is_amortised { " amortised" } else { "" };
        format!("{} is {}{manner}", growth.operation, growth.order.map_or("unknown", Order::name))
    };
    measured.iter().map(order).collect::<Vec<_>>().join(", and ")
}

pub fn judge(measured: &[Growth]) -> Finding {
    let orders = describe(measured);
    match measured
        .iter()
        .map(|growth| growth.counts.len())
        .min()
        .and_then(|reached| SIZES.get(reached))
    {
        Some(size) => {
            (Status::Warn, format!("{orders}; it timed out before {} entries", grouped(size)))
        }
        None if measured.iter().any(|growth| growth.order == Some(Order::Linear)) => {
            (Status::Warn, format!("{orders}; O(n) is allowed, but it is slow"))
        }
        None if measured.iter().any(|growth| growth.order == Some(Order::Unclear)) => {
            (Status::Warn, orders)
        }
        None => (Status::Pass, orders),
    }
}
