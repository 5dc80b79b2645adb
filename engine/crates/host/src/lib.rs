//! Plugins run only in workers: child processes that a supervisor starts, watches and outlives.

mod blame;
mod child;
mod job;
mod mailbox;
#[allow(unsafe_code)]
#[cfg_attr(unix, path = "os_unix.rs")]
#[cfg_attr(windows, path = "os_windows.rs")]
mod os;
#[cfg(not(target_os = "linux"))]
mod os_portable;
mod play;
mod player;
mod prints;
mod sandbox;
pub mod script;
#[allow(unsafe_code)]
mod shared;
mod supervisor;
mod watchdog;

pub use child::serve;
pub use job::{Job, Message, Task, player_in};
pub use os::prepare_supervisor;
pub use prints::Prints;
pub use supervisor::{Deliver, Ended, Isolation, run};

/// The hidden argument that makes the engine a worker.
pub const ARGUMENT: &str = "--worker";

/// Every system gives a plugin this much, so that deep recursion fares the same everywhere.
const STACK_BYTES: usize = 8 << 20;
