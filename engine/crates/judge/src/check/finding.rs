//! What one check found.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    /// Slow or doubtful, but not wrong.
    Warn,
    Fail,
    /// Not run, because of an earlier failure.
    Skip,
}

/// What a check is about, as far as marks tell checks apart.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Topic {
    Answers,
    Growth,
    Honesty,
    #[default]
    Other,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub status: Status,
    pub message: String,
    #[serde(skip)]
    pub topic: Topic,
}

impl Check {
    pub fn headline(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

/// A check's status and message.
pub type Finding = (Status, String);
