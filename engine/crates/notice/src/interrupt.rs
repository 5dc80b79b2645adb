//! Ctrl-C. It ends the program at once, unless a command has work to save first.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub const EXIT_STATUS: u8 = 130;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("Interrupted.")]
pub struct Interrupted;

pub fn install() {
    // Without a handler Ctrl-C still ends the program, so a failure here loses little.
    let _ = ctrlc::set_handler(|| {
        let is_second = REQUESTED.swap(true, SeqCst);
        if is_second || !DEFERRED.load(SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
    });
}

/// From now on the first Ctrl-C only makes [`check`] fail.
pub fn defer() {
    DEFERRED.store(true, SeqCst);
}

pub fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(SeqCst) { Err(Interrupted) } else { Ok(()) }
}
