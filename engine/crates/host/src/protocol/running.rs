//! The word that says whose code is running, for whoever finds the process dead or stuck.

use games::outcome::Culprit;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub struct Running<'a>(pub &'a AtomicU64);

impl Running<'_> {
    #[inline(always)]
    pub fn during<T>(self, culprit: Culprit, call: impl FnOnce() -> T) -> T {
        self.while_code(Self::code(culprit), call)
    }

    #[inline(always)]
    pub(crate) fn while_code<T>(self, code: u64, call: impl FnOnce() -> T) -> T {
        self.0.store(code, Relaxed);
        let result = call();
        self.0.store(0, Relaxed);
        result
    }

    pub(crate) fn code(culprit: Culprit) -> u64 {
        match culprit {
            Culprit::Unknown => 0,
            Culprit::Board => 1,
            Culprit::AddOn => 2,
            Culprit::Seat(seat) => 3 + seat as u64,
        }
    }

    pub fn culprit(self) -> Culprit {
        match self.0.load(Relaxed) {
            0 => Culprit::Unknown,
            1 => Culprit::Board,
            2 => Culprit::AddOn,
            code => Culprit::Seat(code as usize - 3),
        }
    }
}
