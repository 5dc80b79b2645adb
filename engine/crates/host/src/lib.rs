//! Runs a library safely: in a worker, a child process that a supervisor starts, watches and outlives.
//!
//! `supervisor` and `child` are the two sides, and know only the `protocol` between them. The child
//! gets its armies, boards and bots from a `backend`.

mod backend;
mod child;
pub mod jail;
#[allow(unsafe_code)]
mod native;
#[allow(unsafe_code)]
mod os;
mod protocol;
#[cfg(feature = "sealed")]
mod sealed;
mod supervisor;

pub use child::serve;
pub use os::prepare_supervisor;
pub use protocol::{
    ARGUMENT, Job, LibraryFile, Message, Offers, PackedScript, Steer, Task, Transcript, contest,
    script,
};
#[cfg(feature = "sealed")]
pub use sealed::{compiler, profile};
pub use supervisor::{Deliver, Ended, Isolation, Prints, run};

/// This engine was built without sealed games, so it has no compiler for modules.
#[cfg(not(feature = "sealed"))]
pub fn compiler() -> Option<String> {
    None
}
