//! Marks the Blotto assignment: a student's `gmap`, scorer and makefile, in C. `docs/assignment.md` has the rules.

mod build;
mod ceiling;
mod coursework;
mod desk;
mod map;
mod marker;
mod meddling;
mod scheme;
mod scorer;
mod tools;
mod valgrind;

pub use coursework::ASSIGNMENT;
pub use marker::AssignmentMarker;
pub use scheme::{PARTS, Scheme};
