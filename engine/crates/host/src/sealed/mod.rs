//! WebAssembly modules, run by wasmtime with their instructions counted.

mod cell;
#[allow(unsafe_code)]
mod module;
mod prices;
mod roles;

pub use module::{Sealed, compile, compiler};
pub use roles::{Army, Board, Bot};
