//! What a worker is asked about a contest whose rule is a plugin.

use blotto::Ranking;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
pub struct Inquiry<'a> {
    pub values: Cow<'a, [u32]>,
    pub units: u32,
    /// Each entry's allocation in turn.
    pub counts: Cow<'a, [u32]>,
    pub question: Question,
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    /// Every entry's results against all the others.
    AllPairs,
    /// The best allocation that can be found against the field.
    Beat { ranking: Ranking, allows_short: bool },
}
