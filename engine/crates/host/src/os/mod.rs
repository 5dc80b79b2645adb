//! What workers need from each system, under one set of names.

#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Every system gives a plugin this much, so that deep recursion fares the same everywhere.
const STACK_BYTES: usize = 8 << 20;

pub const STACK_OVERFLOW: &str = "overflowed its stack, most likely by recursion that never ends";
pub const BAD_ADDRESS: &str = "crashed with a segmentation fault";
