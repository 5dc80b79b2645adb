//! WebAssembly modules, run by wasmtime with their instructions counted.

mod cell;
#[allow(unsafe_code)]
mod module;
mod prices;
mod roles;
mod runtime;

pub use module::{Sealed, compile};
pub use roles::{Army, Board, Bot};
pub use runtime::{compiler, runtime_for};
