//! News from work that goes on. It is handed up as it happens, since a build can take minutes.

use std::fmt::Display;

pub enum Notice {
    Note(String),
    Warning(String),
}

/// Takes how many more units are done. The work is over when this is dropped.
pub type Progress = Box<dyn Fn(u64)>;

pub trait Listener: Sync {
    fn hear(&self, notice: Notice);
    fn progress(&self, total: u64, unit: &'static str) -> Progress;
}

/// A lower layer's way to the command that is listening.
#[derive(Clone, Copy)]
pub struct Notices(pub &'static dyn Listener);

impl Notices {
    pub const UNHEARD: Self = Self(&Nobody);

    pub fn note(self, text: impl Display) {
        self.0.hear(Notice::Note(text.to_string()));
    }

    pub fn warning(self, text: impl Display) {
        self.0.hear(Notice::Warning(text.to_string()));
    }

    pub fn progress(self, total: u64, unit: &'static str) -> Progress {
        self.0.progress(total, unit)
    }
}

struct Nobody;

impl Listener for Nobody {
    fn hear(&self, _: Notice) {}

    fn progress(&self, _: u64, _: &'static str) -> Progress {
        Box::new(drop)
    }
}
