//! The rules of battles and Blotto matches, their referees, and replays of them.
//!
//! A game is played against traits, and ends in an [`outcome::Outcome`]. There is no I/O here, and
//! nothing knows what a plugin is made of.

pub mod battle;
pub mod blotto_match;
pub mod chance;
pub mod effort;
pub mod event;
pub mod game;
pub mod limits;
pub mod mix;
pub mod outcome;
pub mod replay;
pub mod rule;
