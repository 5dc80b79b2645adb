//! What every layer has to tell a person: problems with a place and a remedy, notices on the way,
//! and text that is safe to show. It also carries Ctrl-C down. Nothing here prints.

pub mod interrupt;
mod notices;
pub mod problem;
pub mod text;

pub use notices::{Listener, Notice, Notices, Progress};
