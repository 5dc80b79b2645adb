//! From a hand-in's files to a mark with its reasons. `docs/marks.md` has the rules.
//!
//! A marker gives an [`Assessment`], and the instructor's [`Adjustments`] make a [`Mark`] of it.

mod adjustments;
mod assessment;
mod group;
pub mod lab;
mod leads;
mod mark;
mod marker;

pub use adjustments::{Adjustment, Adjustments, Person};
pub use assessment::{Assessment, Curve, Hold, Likeness, LostGame, Part, WorkReport};
pub use group::Component;
pub use leads::leads;
pub use mark::{Mark, to_hundredths};
pub use marker::{Basis, Marker, engine_build, machine_failure};
