//! Builds a crate folder, unless what came of the same sources is on record.

use super::cargo::{self, Build};
use super::sources::Sources;
use super::workshop::{KIT, Workshop};
use super::{Attempt, Cache, Found, Library, Unusable};
use crate::stderr;
use crate::text::printable;
use anyhow::Context;
use serde::{Deserialize, Serialize};
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::Path;

/// What came of building some sources.
#[derive(Serialize, Deserialize)]
enum Record {
    Built { hash: String },
    Refused { cargo: Option<String>, why: Unusable },
}

pub fn library(found: &Found, cache: &Cache) -> Attempt<Library> {
    let sources = match Sources::read(&found.path) {
        Ok(sources) => sources,
        Err(unusable) => return Ok(Err(unusable)),
    };
    let record_path = cache.path(&format!("builds/{}/{}.json", *KIT, sources.fingerprint()));
    if let Some(known) = recall(&record_path, cache) {
        return Ok(known);
    }
    let workshop = Workshop::enter(cache)?;
    // Another engine may have built it while we waited for the workshop.
    if let Some(known) = recall(&record_path, cache) {
        return Ok(known);
    }
    stderr::note(format_args!("Building {} ({})", printable(&found.name), found.path.display()));
    workshop.build_kit_once()?;
    let (result, record) = match workshop.build(&sources)? {
        Build::Library(path) => {
            let library = cache.keep(
                &fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
                DLL_EXTENSION,
            )?;
            (Ok(library.clone()), Record::Built { hash: library.hash })
        }
        Build::CompileError(why) => {
            (Err(why.clone()), Record::Refused { cargo: cargo::VERSION.clone(), why })
        }
        // It may be the network or the disk, so it is not remembered.
        Build::OtherError(why) => return Ok(Err(why)),
    };
    cache.write(&record_path, &serde_json::to_vec(&record)?)?;
    Ok(result)
}

fn recall(record: &Path, cache: &Cache) -> Option<Result<Library, Unusable>> {
    match serde_json::from_slice(&fs::read(record).ok()?).ok()? {
        Record::Built { hash } => Some(cache.library(hash, DLL_EXTENSION))
            .filter(|library| library.copy.is_file())
            .map(Ok),
        Record::Refused { cargo, why } => (cargo == *cargo::VERSION).then_some(Err(why)),
    }
}
