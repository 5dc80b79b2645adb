//! All that passes between a supervisor and its worker.

pub mod contest;
mod job;
pub mod mailbox;
mod running;
pub mod script;
#[allow(unsafe_code)]
pub mod shared;
mod transcript;

pub use job::{Job, LibraryFile, Message, Offers, Steer, Task};
pub use running::Running;
pub use transcript::{PackedScript, Transcript};

/// The hidden argument that makes the engine a worker.
pub const ARGUMENT: &str = "--worker";
