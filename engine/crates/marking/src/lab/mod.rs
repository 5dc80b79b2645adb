//! Marks for the lab's plugins.

mod assembly;
mod choice;
mod components;
mod duel;
mod evidence;
mod marker;
mod parts;
mod scheme;
mod setup;
mod work;

pub use assembly::{Assembly, Team, looks_like_an_id};
pub use marker::LabMarker;
pub use scheme::{Reference, Scheme, WorkScale};
pub use setup::{Rubric, Setup};
pub use work::Yardstick;
