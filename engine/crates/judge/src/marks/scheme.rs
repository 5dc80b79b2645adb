//! What one role's marks are given for.

use crate::lineup::Mention;
use games::game::Role;

/// A `[marks.ROLE]` table.
#[derive(Clone, Debug)]
pub struct Scheme {
    pub role: Role,
    pub correct: Option<f64>,
    pub growth: Option<f64>,
    pub beats: Vec<Reference>,
    pub forbid: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub plugin: Mention,
    pub marks: f64,
}

impl Scheme {
    /// The name of each part, and its marks.
    pub fn parts(&self) -> impl Iterator<Item = (String, f64)> {
        let fixed = [("correct", self.correct), ("growth", self.growth)];
        let fixed = fixed.into_iter().filter_map(|(name, marks)| Some((name.to_owned(), marks?)));
        fixed.chain(self.beats.iter().map(|it| (format!("beats {}", it.plugin.text), it.marks)))
    }
}
