//! Finding, building and loading plugins.

mod binary;
mod build;
mod cache;
mod catalog;
mod found;
#[allow(unsafe_code)]
pub mod instance;
mod lab;
#[allow(unsafe_code)]
pub mod load;
mod names;
mod prune;
mod running;
mod submissions;
#[cfg(test)]
mod tests;

use crate::{mix, stderr};
use std::env::consts::DLL_EXTENSION;

pub use build::Workshop;
pub use cache::{Cache, Library};
pub use catalog::{Catalog, NONE_INSTALLED};
pub use found::{Found, canonical_name};
pub use names::tell_apart;
pub use running::Running;
pub use submissions::submissions;

/// Why a plugin cannot play. It is the plugin's doing, not the engine's or the machine's.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Unusable {
    /// One line that reads on from the plugin's name: "does not compile: ...".
    pub reason: String,
    /// The remedy, or the compiler's errors in full.
    pub advice: String,
}

impl Unusable {
    pub fn new(reason: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { reason: reason.into(), advice: advice.into() }
    }
}

/// The outer error stops the engine. The inner one stops one plugin.
pub type Attempt<T> = anyhow::Result<Result<T, Unusable>>;

/// The cached library for a plugin, which is built first if it is a new or changed crate.
pub fn prepare(found: &Found, workshop: &Workshop) -> Attempt<Library> {
    let is_mix = mix::is_mix(&found.path);
    if let Some(unusable) = submissions::why_no_plugin(&found.path).filter(|_| !is_mix) {
        return Ok(Err(unusable));
    }
    if found.path.is_dir() {
        return workshop.build(found);
    }
    let check = |bytes: Vec<u8>| {
        if is_mix { check_mix(&found.name, &bytes) } else { binary::check(&bytes) }.map(|()| bytes)
    };
    match binary::read(&found.path).and_then(check) {
        Ok(bytes) => Ok(Ok(workshop
            .cache
            .keep(&bytes, if is_mix { mix::EXTENSION } else { DLL_EXTENSION })?)),
        Err(unusable) => Ok(Err(unusable)),
    }
}

fn check_mix(name: &str, bytes: &[u8]) -> Result<(), Unusable> {
    let solved = mix::parse(bytes)
        .map_err(|reason| Unusable::new(reason, "save one with `engine blotto solve --save`"))?;
    if let Some(caveat) = mix::caveat(&solved) {
        stderr::note(format_args!("{name} was solved for points. {caveat}"));
    }
    Ok(())
}
