//! Turns a panic into a value, because one that reached the ABI would end the process.

use abi_stable::std_types::{ROption, RStr};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Each library has its own copy of the standard library, so this hook is the plugin's alone.
pub(super) fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let report = crate::panics::describe(info);
        *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = report;
        // With `panic = "abort"` the engine never gets to ask, so printing is all there is.
        if cfg!(panic = "abort") || wants_backtrace() {
            usual_hook(info);
        }
    }));
}

pub(super) fn wants_backtrace() -> bool {
    std::env::var("RUST_BACKTRACE").is_ok_and(|on| on != "0")
}

/// # Safety
/// The text must not be used once this has been called again.
pub(super) unsafe extern "C" fn last_panic() -> RStr<'static> {
    // A copy, because another of the plugin's threads may panic while the engine reads.
    static LENT: Mutex<String> = Mutex::new(String::new());
    let mut lent = LENT.lock().unwrap_or_else(PoisonError::into_inner);
    lent.clone_from(&LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner));
    // SAFETY: only the next call changes the text, and the caller is done with it by then.
    unsafe { RStr::from_raw_parts(lent.as_ptr(), lent.len()) }
}

/// Runs the author's code.
#[inline(always)]
pub(super) fn guard<T>(call: impl FnOnce() -> T) -> ROption<T> {
    panic::catch_unwind(AssertUnwindSafe(call)).ok().into()
}
