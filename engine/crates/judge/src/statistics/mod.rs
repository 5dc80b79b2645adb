//! Scores, how sure they are, and ratings.

pub(crate) mod rating;
pub mod ratio;
pub mod score;
pub mod sequential;
