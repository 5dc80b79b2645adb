//! The real binary on really built libraries. One test program, because each costs a link.

mod abi;
mod bots;
mod lab;
mod plugins;
mod run;
