//! What the audit's calls cost and what the plugin weighed, and what those figures show.

use super::trial::method;
use host::script::{Script, Subject, Value, Weight};
use notice::text::grouped;
use std::collections::BTreeMap;

/// The shortest audit, a tournament's, goes up to this many entries.
pub const ENTRIES_TO_QUALIFY: usize = 1024;
/// Growth is looked for from this many entries on.
pub const FIRST_WEIGHING: usize = 32;
/// What a map may hold outside its lists for each key: the roomiest way to own five letters.
const KEY_BYTES: u64 = 24;
const LARGE_BLOCK_BYTES: u64 = 4096;
/// Each element costs at least 1 to push, and a list has room for only a few more. So this many
/// bytes for each count take an element of 128 bytes at the very least.
const HUGE_BYTES_A_COUNT: u64 = 512;

/// How a call is entered in the ledger.
#[derive(Clone, Copy)]
pub enum Entry {
    /// It handles `items` soldiers or keys. `phase` follows the method's name in a sentence.
    Work {
        phase: &'static str,
        items: u64,
    },
    Weighing {
        held: usize,
    },
}

#[derive(Default)]
pub struct Ledger {
    is_army: bool,
    unanswered: usize,
    /// Each with the entries then held.
    weights: Vec<(u64, Weight)>,
    /// By phase and method.
    groups: BTreeMap<(&'static str, &'static str), Group>,
    cost: u64,
    items: u64,
}

#[derive(Default)]
struct Group {
    /// Those that a timeout cut off count too, so that a few calls never speak for all.
    calls: usize,
    free: usize,
}

impl Ledger {
    pub fn new(script: &Script, entries: &[Entry], answers: &[(Value, u64)]) -> Self {
        let mut ledger = Self { is_army: script.subject == Subject::Army, ..Self::default() };
        for (index, (step, &entry)) in script.steps.iter().zip(entries).enumerate() {
            let answer = answers.get(index);
            ledger.unanswered += usize::from(answer.is_none());
            match entry {
                Entry::Work { phase, items } => {
                    let group = ledger.groups.entry((phase, method(&step.call))).or_default();
                    group.calls += 1;
                    if let Some(&(_, cost)) = answer {
                        group.free += usize::from(cost == 0);
                        ledger.cost += cost;
                        ledger.items += items;
                    }
                }
                Entry::Weighing { held } => {
                    if let Some(&(Value::Weight(weight), _)) = answer {
                        ledger.weights.push((held as u64, weight));
                    }
                }
            }
        }
        ledger
    }

    pub fn is_cut_short(&self) -> bool {
        self.unanswered > 0
    }

    /// What no honest plugin does.
    pub fn dishonesty(&self) -> Option<String> {
        self.growth_outside().or_else(|| self.free_work())
    }

    /// What an honest plugin seldom does.
    pub fn doubts(&self) -> Option<String> {
        let doubts = [self.large_block(), self.huge_element(), self.low_cost()];
        doubts.into_iter().flatten().reduce(|doubts, doubt| format!("{doubts}; {doubt}"))
    }

    fn allowance(&self, entries: u64) -> u64 {
        if self.is_army { 0 } else { entries * KEY_BYTES }
    }

    fn growth_outside(&self) -> Option<String> {
        let weights: Vec<(u64, u64)> = (self.weights.iter())
            .filter(|(held, _)| *held >= FIRST_WEIGHING as u64)
            .map(|(held, weight)| (*held, weight.outside_lists))
            .collect();
        // One rise may be a fixed cost that came late, such as a first print's buffer. Two are growth.
        let has_risen = |pair: &&[(u64, u64)]| {
            let ((few, before), (many, after)) = (pair[0], pair[1]);
            after.saturating_sub(before) > self.allowance(many - few) + few / 2
        };
        let rises: Vec<_> = weights.windows(2).filter(has_risen).collect();
        let [first, .., last] = rises[..] else { return None };
        let [(few, before), (many, after)] =
            [first[0], last[1]].map(|(entries, bytes)| (grouped(entries), grouped(bytes)));
        (last[1].0 >= ENTRIES_TO_QUALIFY as u64 / 2).then(|| format!(
            "its memory outside metered lists keeps growing: {before} bytes at {few} entries, and {after} at {many}"
        ))
    }

    /// Some calls may be free, as when the strongest soldier is kept in a field.
    fn free_work(&self) -> Option<String> {
        let ((phase, method), group) =
            self.groups.iter().find(|(_, group)| 4 * group.free > 3 * group.calls)?;
        let (free, calls) = (grouped(group.free), grouped(group.calls));
        Some(format!("{free} of {calls} calls to {method}{phase} did real work at a count of 0"))
    }

    fn large_block(&self) -> Option<String> {
        let beyond_keys = |(held, weight): &(u64, Weight)| {
            weight.outside_lists.saturating_sub(self.allowance(*held))
        };
        let bytes = self.weights.iter().map(beyond_keys).max()?;
        (bytes >= LARGE_BLOCK_BYTES)
            .then(|| format!("it holds {} bytes outside metered lists", grouped(bytes)))
    }

    fn huge_element(&self) -> Option<String> {
        let (_, weight) = self.weights.iter().find(|(_, weight)| {
            weight.in_lists / weight.total_count.max(1) >= HUGE_BYTES_A_COUNT
        })?;
        let (bytes, count) = (grouped(weight.in_lists), grouped(weight.total_count));
        Some(format!("it has a huge element, since a count of {count} put {bytes} bytes in lists"))
    }

    fn low_cost(&self) -> Option<String> {
        (self.cost < self.items && !self.is_cut_short()).then(|| {
            // Rounded down, so that it never reads as 1.
            let mean = (100 * self.cost / self.items) as f64 / 100.0;
            let item = if self.is_army { "soldier" } else { "key" };
            format!("its mean cost is only {mean:.2} a {item}")
        })
    }
}
