//! What one check found.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    /// Slow or doubtful, but not wrong.
    Warn,
    Fail,
    /// Not run, because of an earlier failure.
    Skip,
}

#[derive(Serialize)]
pub struct Check {
    pub name: String,
    pub status: Status,
    pub message: String,
}

/// A check's status and message.
pub type Finding = (Status, String);
