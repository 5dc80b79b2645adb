//! Every file that a command writes goes through here, under one rule: we replace or remove only
//! what we wrote and nobody has changed since.

mod file;
mod folder;
mod ledger;

pub use file::{refuse_to_replace, save, save_over};
pub use folder::OutFolder;
