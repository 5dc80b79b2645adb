//! Round robins: who may enter, what is left to play, the store, and the standings.

mod admission;
mod arena;
mod handover;
mod incidents;
mod merge;
mod print_log;
mod qualifier;
mod resume;
mod scan;
mod schedule;
pub mod standings;

pub use admission::{Applicants, build_only};
pub use incidents::Incident;
pub use merge::merge;
pub use resume::Request;
