//! A fixed list of calls for a worker to make on one plugin, and their answers.

use games::battle::Squad;
use games::battle::effects::{Cast, Visit};
use games::blotto_match;
use serde::{Deserialize, Serialize};

/// The type that every cell of a script's board starts with.
pub const FIRST_LAND: &str = "0";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script {
    pub subject: Subject,
    pub steps: Vec<Step>,

    /// Whether a plugin in C or C++ watches its own memory, which adds to its costs.
    pub is_guarded: bool,
}

impl Script {
    pub fn new(subject: Subject, steps: Vec<Step>) -> Self {
        Self { subject, steps, is_guarded: false }
    }

    /// The same but for its steps.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self { subject: self.subject.clone(), steps, ..*self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Army,
    Board {
        size: u32,
    },
    Bot {
        #[serde(with = "super::job::as_json")]
        rules: blotto_match::MatchRules,
        seed: u64,
    },
    Effects {
        names: Vec<String>,
        max_strength: u32,
    },
    Rule {
        values: Vec<u32>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// 0 or 1. An instance is made when it is first called.
    pub instance: usize,
    pub call: Call,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    Insert(Squad),
    RemoveMax,
    IsEmpty,
    Put(String, i64),
    Get(String),
    Replace([i64; 2], String),
    Look([i64; 2]),
    /// Allocate, and then observe the round against this allocation.
    Round(Vec<u32>),
    /// Visit the function with this name.
    Cast(String, Visit),
    /// Score these two allocations, from both seats.
    Points([Vec<u32>; 2]),
    /// Not a call: where the plugin's heap bytes are.
    Weigh,
    /// Not a call: the counters of a module that is being profiled.
    ReadCounters,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Nothing,
    Squad(Squad),
    Bool(bool),
    Number(Option<i64>),
    Text(String),
    Allocation(Vec<u32>),
    Cast(Cast),
    Points([f64; 2]),
    Weight(Weight),
    Counters(Vec<u64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    /// The heap bytes in the instance's metered lists.
    pub in_lists: u64,
    pub outside_lists: u64,
    /// All that the instance has been charged, its making included.
    pub total_count: u64,
}
