//! Scripts and their answers in bulk. A message for each call would cost more than the call does.

use super::script::{Script, Step, Subject, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A script that is encoded once, however often it is sent, and read a step at a time.
#[derive(Clone, Serialize, Deserialize)]
pub struct PackedScript {
    pub subject: Subject,
    pub is_guarded: bool,
    #[serde(with = "serde_bytes")]
    steps: Vec<u8>,
}

/// The answers to a script's first `calls` calls, and what they cost in all.
#[derive(Default, Serialize, Deserialize)]
pub struct Transcript {
    pub calls: usize,
    pub cost: u64,
    #[serde(with = "serde_bytes")]
    answers: Vec<u8>,
}

impl PackedScript {
    pub fn of(script: &Script) -> Self {
        let mut steps = Vec::new();
        script.steps.iter().for_each(|step| append(step, &mut steps));
        Self { subject: script.subject.clone(), is_guarded: script.is_guarded, steps }
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        items(&self.steps)
    }
}

impl Transcript {
    #[inline]
    pub fn push(&mut self, answer: &Value, cost: u64) {
        append(answer, &mut self.answers);
        self.calls += 1;
        self.cost = self.cost.saturating_add(cost);
    }

    pub fn answers(&self) -> impl Iterator<Item = Value> {
        items(&self.answers)
    }

    /// Whether its answers are the first of `whole`'s.
    pub fn agrees_with(&self, whole: &Self) -> bool {
        whole.answers.starts_with(&self.answers)
    }
}

#[inline]
fn append(item: &impl Serialize, bytes: &mut Vec<u8>) {
    postcard::to_io(item, bytes).expect("a Vec has room");
}

fn items<T: DeserializeOwned>(mut bytes: &[u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let item;
        (item, bytes) = postcard::take_from_bytes(bytes).ok()?;
        Some(item)
    })
}
