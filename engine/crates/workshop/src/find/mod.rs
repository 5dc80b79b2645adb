//! Which files and folders are plugins, and what they are called.

pub mod catalog;
pub mod found;

pub mod lab_top;
pub mod names;
pub mod search;
