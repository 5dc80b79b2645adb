//! Marks: what a scheme gives one submission. `docs/marks.md` has the rules.

mod assessment;
mod duel;
mod leads;
mod marker;
mod paper;
mod parts;
mod scheme;

pub use assessment::{Assessment, Curve, Likeness, LostGame, Part};
pub use leads::leads;
pub use marker::{Marked, Marker};
pub use paper::{Paper, Rubric};
pub use scheme::{Reference, Scheme};
