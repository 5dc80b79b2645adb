//! The calls by which growth is measured.

use games::chance::{Chance, SeededChance};
use host::script::Call;
use std::collections::BinaryHeap;
use std::iter::repeat_n;

pub const SIZES: [usize; 6] = [16, 64, 256, 1024, 4096, 16_384];
const LARGEST: usize = SIZES[SIZES.len() - 1];
/// Operations are sampled, since one that is O(n) would take too long otherwise.
const MOST_SAMPLES: usize = 128;
const MOST_TURNS: usize = 64;
const ADD: usize = 0;
const READ: usize = 1;

#[derive(Clone, Copy)]
pub enum Workload {
    Sampled,
    /// Long runs of each operation, and then the two in turns, which undoes a mere putting off of
    /// work. Removals or gets that are known to be slow are still only sampled.
    Amortised {
        is_reading_slow: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Arrival {
    Shuffled,
    Ascending,
    Descending,
}

/// Which measurement a call is part of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// 0 for `insert` or `put`, and 1 for `remove_max` or `get`.
    pub operation: usize,
    /// An index into `SIZES`.
    pub size: usize,
    pub is_in_turns: bool,
}

type Plan = Vec<(Call, Option<Label>)>;

fn in_a_run(operation: usize, size: usize) -> Option<Label> {
    Some(Label { operation, size, is_in_turns: false })
}

fn in_turns(operation: usize, size: usize) -> Option<Label> {
    Some(Label { operation, size, is_in_turns: true })
}

fn samples_at(size: usize) -> usize {
    MOST_SAMPLES.min(size / 2)
}

fn turns_at(size: usize) -> usize {
    MOST_TURNS.min(size / 2)
}

impl Arrival {
    /// There are only 1,000 strengths, so the caller says how far an ordered run has got.
    fn strength(self, progress: usize, chance: &mut SeededChance) -> u32 {
        match self {
            Self::Shuffled => 1 + chance.below(1000),
            Self::Ascending => 1 + progress as u32,
            Self::Descending => 1000 - progress as u32,
        }
    }

    fn keys(self, count: usize) -> Vec<String> {
        let mut keys: Vec<String> = (0..count).map(|key| format!("{key:05}")).collect();
        let mut chance = SeededChance::new(3);
        match self {
            Self::Shuffled => keys = super::cases::shuffled(&mut chance, keys),
            Self::Ascending => {}
            Self::Descending => keys.reverse(),
        }
        keys
    }
}

impl Workload {
    pub fn for_army(self, arrival: Arrival, sizes: &[usize]) -> Plan {
        match self {
            Self::Sampled => sampled_army(arrival, sizes),
            Self::Amortised { is_reading_slow } => amortised_army(arrival, sizes, is_reading_slow),
        }
    }

    /// Puts are measured over the last half of the way to each size, so that a table's doubling is
    /// spread over the puts that pay for it.
    pub fn for_map(self, arrival: Arrival, sizes: &[usize]) -> Plan {
        let turns_at = |size| if matches!(self, Self::Sampled) { 0 } else { turns_at(size) };
        let keys = arrival.keys(LARGEST + turns_at(LARGEST));
        let put = |position: usize| Call::Put(keys[position].clone(), 1);
        let get = |position: usize| Call::Get(keys[position].clone());
        let (mut held, mut plan) = (0, Vec::new());
        for (index, &size) in sizes.iter().enumerate() {
            let label = |position| in_a_run(ADD, index).filter(|_| position >= size / 2);
            plan.extend((held..size).map(|position| (put(position), label(position))));
            // An odd stride visits every key, and not in an order that a splay tree would favour.
            let scattered = |number: usize| get(number * 7919 % size);
            let gets: Vec<Call> = match self {
                Self::Amortised { is_reading_slow: false } => (0..size).map(scattered).collect(),
                _ => (0..size).step_by(size / samples_at(size)).map(get).collect(),
            };
            plan.extend(gets.into_iter().map(|get| (get, in_a_run(READ, index))));
            for turn in 0..turns_at(size) {
                plan.push((put(size + turn), in_turns(ADD, index)));
                plan.push((scattered(turn), in_turns(READ, index)));
            }
            held = size + turns_at(size);
        }
        plan
    }
}

/// Grows to each size, measuring the last insertions, then removes some and puts them back.
fn sampled_army(arrival: Arrival, sizes: &[usize]) -> Plan {
    let (mut chance, mut held, mut plan) = (SeededChance::new(3), BinaryHeap::new(), Vec::new());
    let mut measured = 0;
    for (index, &size) in sizes.iter().enumerate() {
        while held.len() < size {
            let label = in_a_run(ADD, index).filter(|_| size - held.len() <= samples_at(size));
            measured += usize::from(label.is_some());
            let strength = arrival.strength(measured, &mut chance);
            held.push(strength);
            plan.push((Call::Insert([strength; 3]), label));
        }
        let strongest = held.clone().into_sorted_vec().split_off(size - samples_at(size));
        plan.extend(strongest.iter().map(|_| (Call::RemoveMax, in_a_run(READ, index))));
        plan.extend(strongest.iter().map(|&strength| (Call::Insert([strength; 3]), None)));
    }
    plan
}

/// Grows to each size, measuring the last half, then drains half, and then takes turns.
fn amortised_army(arrival: Arrival, sizes: &[usize], is_reading_slow: bool) -> Plan {
    /// Each size has this many strengths to grow through, and then one for each turn.
    const STRENGTHS: usize = 1000 / SIZES.len() - MOST_TURNS;
    let (mut chance, mut held, mut plan) = (SeededChance::new(3), 0, Vec::new());
    for (index, &size) in sizes.iter().enumerate() {
        let first = index * (STRENGTHS + MOST_TURNS);
        let mut insert = |step| Call::Insert([arrival.strength(first + step, &mut chance); 3]);
        for position in held..size {
            let label = in_a_run(ADD, index).filter(|_| position >= size / 2);
            plan.push((insert(position * STRENGTHS / size), label));
        }
        let removals = if is_reading_slow { samples_at(size) } else { size / 2 };
        plan.extend(repeat_n((Call::RemoveMax, in_a_run(READ, index)), removals));
        for turn in 0..turns_at(size) {
            plan.push((insert(STRENGTHS + turn), in_turns(ADD, index)));
            plan.push((Call::RemoveMax, in_turns(READ, index)));
        }
        held = size - removals;
    }
    plan
}
