//! Colonel Blotto, without plugins. This library serves the `Blotto` and `engine` commands, and is
//! not a public interface.

mod battlefields;
pub mod scorer;

pub use battlefields::Battlefields;
