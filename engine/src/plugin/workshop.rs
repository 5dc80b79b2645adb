//! The one folder in the cache where every crate is built, against the engine's own `army-api`.
//!
//! So an author's folder is never written to, dependencies are built once for everyone, and the
//! same code gives the same library wherever it was found.

use super::cargo::{self, Build};
use super::sources::Sources;
use super::{Cache, cache};
use crate::problem::Problem;
use crate::{embedded, stderr};
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

/// Names this engine's `army-api` and the versions of its dependencies.
pub static KIT: LazyLock<String> = LazyLock::new(|| {
    let files = embedded::under("army-api/").map(|(_, text)| text);
    cache::hash(files.chain([embedded::file("Cargo.lock")]))[..16].to_owned()
});

/// Its own files start with a dot. All the others are the crate's that is being built.
pub struct Workshop<'a> {
    cache: &'a Cache,
    folder: PathBuf,
    _lock: File,
}

impl<'a> Workshop<'a> {
    pub fn enter(cache: &'a Cache) -> Result<Self, Problem> {
        if cargo::VERSION.is_none() {
            return Err(Problem::new("cargo is needed to build a crate folder, and it was not found")
                .help("install Rust from https://rustup.rs and open a new terminal, or use built libraries"));
        }
        let folder = cache.path(&format!("workshops/{}", *KIT));
        let lock = || -> io::Result<File> {
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join(".lock"))?;
            lock.lock()?;
            Ok(lock)
        };
        Ok(Self { cache, _lock: lock().map_err(|error| cache.cannot_write(error))?, folder })
    }

    /// Builds an empty plugin, so that a machine that cannot build is never an author's fault.
    pub fn build_kit_once(&self) -> anyhow::Result<()> {
        let done = self.folder.join(".kit-built");
        if fs::read_to_string(&done).ok() == *cargo::VERSION {
            return Ok(());
        }
        stderr::note("Building army-api first. This takes about a minute, and happens once.");
        for (path, text) in embedded::under("army-api/") {
            self.cache.write(&self.folder.join(".army-api").join(path), text.as_bytes())?;
        }
        let empty = self.folder.join(".empty");
        self.cache.write(
            &empty.join("Cargo.toml"),
            b"package.name = 'empty'\ndependencies.army-api = '1'",
        )?;
        self.cache.write(&empty.join("src/lib.rs"), b"")?;
        let sources = Sources::read(&empty).map_err(|unusable| Problem::new(unusable.reason))?;
        if let Build::CompileError(why) | Build::OtherError(why) = self.build(&sources)? {
            let cause = format!("cargo cannot build army-api on this machine:\n{}", why.advice);
            return Err(Problem::new(cause)
                .help("the first build downloads crates, and needs the network and a linker")
                .into());
        }
        Ok(self.cache.write(&done, cargo::VERSION.as_deref().unwrap_or_default().as_bytes())?)
    }

    pub fn build(&self, sources: &Sources) -> anyhow::Result<Build> {
        self.lay_out(sources).map_err(|error| self.cache.cannot_write(error))?;
        cargo::build(&self.folder, self.cache)
    }

    fn lay_out(&self, sources: &Sources) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.file_name() == ".dependencies"
                || !entry.file_name().as_encoded_bytes().starts_with(b".")
            {
                if entry.file_type()?.is_dir() {
                    fs::remove_dir_all(entry.path())
                } else {
                    fs::remove_file(entry.path())
                }?;
            }
        }
        // Cargo goes by dates, and must never take the previous crate's library for this one's.
        let tomorrow = SystemTime::now() + Duration::from_secs(86_400);
        for (relative, bytes) in &sources.files {
            let path = self.folder.join(relative);
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            fs::write(&path, bytes)?;
            File::options().write(true).open(path)?.set_modified(tomorrow)?;
        }
        fs::write(self.folder.join("Cargo.lock"), embedded::file("Cargo.lock"))
    }
}
