//! One submission's mark, and how it was earned. Nothing in it depends on who wrote it, or on a
//! classmate.

use crate::check::Check;
use games::game::Role;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Assessment {
    /// `None` if nothing could be loaded.
    pub role: Option<Role>,
    /// Those of its role's table, or else of the first table.
    pub parts: Vec<Part>,
    /// One line on why it lacks full marks. It is empty if it has them.
    pub reason: String,
    /// What the instructor should look at. They are not for the student.
    pub flags: Vec<String>,
    /// As `engine check` gives them. A message's later lines are a test to paste, or rustc's errors.
    pub checks: Vec<Check>,
    /// Its own, and then the references'. It is empty unless its own were measured.
    pub growth: Vec<Curve>,
    pub lost_game: Option<LostGame>,
    pub likeness: Likeness,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    /// "correct", "growth", or "beats" and a reference's name.
    pub name: String,
    pub earned: f64,
    pub most: f64,
    /// One line on how it was earned or lost.
    pub why: String,
}

/// One operation's mean count at each of [`crate::check::SIZES`] that there was time for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Curve {
    /// `None` for the submission's own.
    pub reference: Option<String>,
    pub operation: String,
    pub counts: Vec<f64>,
    /// Such as "O(log n)".
    pub order: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LostGame {
    pub reference: String,
    /// For [`games::replay::parse`]. The submission is called "your army" or "your bot" in it.
    pub replay: String,
}

/// Hashes that two copies of one plugin would share.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Likeness {
    pub library: Option<String>,
    /// Of its count on every call of a long script.
    pub counts: Option<String>,
}

impl Assessment {
    pub fn mark(&self) -> f64 {
        to_hundredths(self.parts.iter().map(|part| part.earned).sum())
    }

    /// Full marks, which are above 0.
    pub fn most(&self) -> f64 {
        to_hundredths(self.parts.iter().map(|part| part.most).sum())
    }
}

pub(super) fn to_hundredths(marks: f64) -> f64 {
    (marks * 100.0).round() / 100.0
}
