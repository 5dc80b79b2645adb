//! What workers need from each system, under one set of names.

mod allocator;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod overflow;
#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use allocator::report_refused_memory;
#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(target_os = "macos")]
pub use macos::*;
#[cfg(unix)]
pub use overflow::report_stack_overflow;
#[cfg(not(target_os = "linux"))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Every system gives a plugin this much, so that deep recursion fares the same everywhere.
const STACK_BYTES: usize = 8 << 20;

pub const STACK_OVERFLOW: &str = "overflowed its stack, most likely by recursion that never ends";
pub const BAD_ADDRESS: &str = "crashed with a segmentation fault";
