//! Colonel Blotto, without plugins. This library serves the `Blotto` and `engine` commands, and is
//! not a public interface.

mod all_pairs;
mod battlefields;
pub mod beat;
pub mod entries;
mod field;
mod house_rules;
mod knapsack;
mod lanes;
mod pair_by_pair;
pub mod scorer;
mod scoring;
pub mod solve;

pub use all_pairs::all_pairs;
pub use battlefields::Battlefields;
pub use field::{Field, Ranking, Results};
pub use house_rules::{HouseRules, Misfit, Ties};
pub use scoring::{Scoring, are_level};
