//! Colonel Blotto, without plugins. This library serves the `Blotto` and `engine` commands, and is
//! not a public interface.

mod all_pairs;
mod battlefields;
pub mod beat;
pub mod entries;
mod field;
mod knapsack;
mod lanes;
pub mod scorer;
pub mod solve;

pub use all_pairs::all_pairs;
pub use battlefields::Battlefields;
pub use field::{Field, Ranking, Results};
