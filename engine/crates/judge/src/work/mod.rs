//! A structure's work: its total count on large, fixed scripts, with every answer checked. A total
//! cannot be lowered by doing more.

#[cfg_attr(not(feature = "sealed"), path = "no_profile.rs")]
mod profile;
mod scripts;

pub use profile::profile;

use crate::check::answer_key::AnswerKey;
use crate::check::trial::{Failure, ScriptRunner};
use crate::lineup::Plugin;
use crate::parallel;
use games::game::Role;
use notice::text::grouped;
use scripts::Arrival;
use serde::{Deserialize, Serialize};

const FIXED_SEED: u64 = 1;
/// Of instructions, for the call that passes the limit.
const GRACE: u64 = 200_000_000;

/// Each key is of one script, which gets a worker of its own.
pub struct Workload(Vec<AnswerKey>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Work {
    /// Of each script that was begun.
    pub counts: Vec<u64>,
    /// How many calls of each were answered.
    pub calls: Vec<usize>,
    pub is_past_limit: bool,
    /// A wrong answer or a crash.
    pub failure: Option<String>,
}

/// What one of the author's lines cost.
#[derive(Clone, Serialize, Deserialize)]
pub struct LineCost {
    pub file: String,
    /// From 1, or 0 for the work of no line of the author's.
    pub line: u32,
    pub count: u64,
    pub text: String,
}

impl Work {
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }
}

impl Workload {
    /// The same for everyone, whatever the seed.
    pub fn fixed(role: Role) -> Self {
        let key = |arrival: Arrival| Ok(AnswerKey::of([arrival.script(role, FIXED_SEED)]));
        let keys = parallel::map(parallel::cores(), Arrival::ALL.into_iter(), key);
        Self(keys.expect("no key can fail"))
    }

    /// Like the first of the fixed scripts, but nobody can have learnt it by heart.
    pub fn unseen(role: Role, seed: u64) -> Self {
        Self(vec![AnswerKey::of([Arrival::Shuffled.script(role, !seed)])])
    }

    /// It stops at the call that takes the total past `limit`.
    pub fn measure(&self, plugin: &Plugin, limit: u64) -> anyhow::Result<Work> {
        let mut work = Work::default();
        for key in &self.0 {
            let most_cost = limit - work.total();
            let fuel = most_cost.saturating_add(GRACE) as f64;
            let timeout = if plugin.is_sealed() { (fuel / 1e9).min(1000.0) } else { 60.0 };
            let runner = ScriptRunner { plugin, timeout };
            let (given, failure) = key.run(runner, most_cost)?;
            work.counts.extend(given.iter().map(|it| it.cost));
            work.calls.extend(given.iter().map(|it| it.calls));
            match failure {
                None => work.is_past_limit = work.total() > limit,
                Some(failure) if failure.is_timeout => work.is_past_limit = true,
                Some(Failure { steps, sentence, .. }) => {
                    work.failure = Some(format!("at call {}, {sentence}", grouped(steps)));
                }
            }
            if work.is_past_limit || work.failure.is_some() {
                break;
            }
        }
        Ok(work)
    }
}
