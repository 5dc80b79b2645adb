//! The engine's own `army-api` and its dependencies, built once for every crate to link against.

use super::output;
use super::recipe::RECIPE;
use super::sealed;
use super::toolchain::Toolchain;
use crate::build::scratch::Scratch;
use crate::rust::manifest::API_FOLDER;
use crate::{Cache, cache, embedded};
use anyhow::Context;
use games::game::LibraryKind;
use notice::Notices;
use notice::interrupt;
use notice::problem::Problem;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};
use tempfile::TempDir;

const MANIFEST: &str = "package = { name = 'kit', edition = '2024' }
dependencies.army-api.path = '.army-api'
workspace = {}";

/// Built libraries by file name. The cache has them as one file, which one hash checks.
type Archive<'a> = Vec<(String, &'a [u8])>;

pub struct Kit {
    pub folder: TempDir,
    /// `army-api` itself.
    pub api: PathBuf,
}

impl Kit {
    /// Unpacks it into `scratch`, where nothing that happens to the cache's files can reach it.
    pub fn unpack(
        cache: &Cache,
        toolchain: &Toolchain,
        kind: LibraryKind,
        scratch: &Scratch,
        notices: Notices,
    ) -> anyhow::Result<Self> {
        let key = cache::hash([&*RECIPE, kind.extension(), &toolchain.version]);
        let recall = || cache.fetch(&cache.recall::<String>(&key)?, "kit");
        let make = || -> anyhow::Result<Vec<u8>> {
            let files = match kind {
                LibraryKind::Module => sealed::build_api(toolchain, scratch)?,
                _ => build(toolchain, scratch, notices)?,
            };
            let packed = postcard::to_stdvec(&files)?;
            cache.remember(&key, &cache.keep(&packed, "kit")?)?;
            Ok(packed)
        };
        let packed = match recall() {
            Some(packed) => packed,
            // It takes a moment, which is less than the wait could be.
            None if kind == LibraryKind::Module => make()?,
            None => {
                let _turn = wait_for_turn(cache, notices)?;
                recall().map_or_else(make, Ok)?
            }
        };
        let archive: Archive = postcard::from_bytes(&packed)?;
        let api = archive.iter().find(|(name, _)| name.starts_with("libarmy_api"));
        let api = api.context("cargo made no library of army-api")?.0.clone();
        let folder = scratch.lay_out(archive)?;
        Ok(Self { api: folder.path().join(api), folder })
    }
}

/// The lock only saves doing the work twice, so where there is none to be had, this goes ahead.
pub fn wait_for_turn(
    cache: &Cache,
    notices: Notices,
) -> Result<Option<File>, interrupt::Interrupted> {
    let path = cache.root.join("kit.lock");
    let Ok(lock) = File::create(&path).or_else(|_| File::open(&path)) else { return Ok(None) };
    let is_taken = || matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken() {
        notices.note("Waiting for another engine, which is building army-api in the same cache.");
        while is_taken() {
            interrupt::check()?;
            thread::sleep(Duration::from_millis(50));
        }
    }
    Ok(Some(lock))
}

fn build(
    toolchain: &Toolchain,
    scratch: &Scratch,
    notices: Notices,
) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    notices.note("Building army-api first. This takes about a minute, and happens once.");
    let api =
        embedded::under("army-api/").map(|(path, text)| (Path::new(API_FOLDER).join(path), text));
    let own = [
        ("Cargo.toml", MANIFEST),
        ("Cargo.lock", embedded::file("Cargo.lock")),
        ("src/lib.rs", ""),
    ];
    let folder = scratch.lay_out(api.chain(own.map(|(path, text)| (path.into(), text))))?;
    // The mark keeps these apart from an author's own copy of the same dependency.
    let cargo = toolchain.cargo(folder.path(), &["-Cmetadata=kit".to_owned()], None);
    let artifacts = output::of(cargo, folder.path(), Duration::MAX)?.map_err(|failure| {
        let advice = failure.into_unusable().advice;
        Problem::new(format!("cargo cannot build army-api on this machine:\n{advice}"))
            .help("the first build downloads crates, and needs the network and a linker")
    })?;

    let mut files = Vec::new();
    for file in artifacts.iter().flat_map(|artifact| &artifact.filenames) {
        // What is built for the host only serves the macros, which have it linked in.
        let is_for_target = file.iter().rev().nth(3) == Some(&toolchain.host);
        let is_macro = file.extension() == Some(env::consts::DLL_EXTENSION);
        if is_macro || (is_for_target && file.extension() == Some("rlib")) {
            files.push((file.file_name().unwrap_or_default().to_owned(), fs::read(file)?));
        }
    }
    files.sort();
    Ok(files)
}
