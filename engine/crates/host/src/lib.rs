//! Runs a library safely: in a worker, a child process that a supervisor starts, watches and outlives.
//!
//! `supervisor` and `child` are the two sides, and know only the `protocol` between them. The child
//! gets its armies, boards and bots from a `backend`.

mod backend;
mod child;
#[allow(unsafe_code)]
mod native;
#[allow(unsafe_code)]
mod os;
mod protocol;
mod supervisor;

pub use child::serve;
pub use os::prepare_supervisor;
pub use protocol::{ARGUMENT, Job, LibraryFile, Message, Task, script};
pub use supervisor::{Deliver, Ended, Isolation, Prints, run};
