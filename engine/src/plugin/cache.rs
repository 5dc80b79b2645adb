//! The folder of builds and library copies. Anything in it can be deleted between runs.

use crate::problem::Problem;
use sha2::{Digest, Sha256};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A copy of a library that is named for its contents, so that a rebuild cannot change it.
#[derive(Clone, Debug)]
pub struct Library {
    /// SHA-256, in hexadecimal.
    pub hash: String,
    pub copy: PathBuf,
}

pub struct Cache {
    pub(super) root: PathBuf,
}

impl Cache {
    pub fn locate() -> anyhow::Result<Self> {
        let chosen = env::var_os("ENGINE_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = chosen.or_else(|| Some(dirs::cache_dir()?.join("battle-engine")));
        let root =
            root.ok_or_else(|| Problem::new("this account has no cache folder").help(REMEDY))?;
        Ok(Self { root: std::path::absolute(root)? })
    }

    pub(super) fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    pub(super) fn library(&self, hash: String, extension: &str) -> Library {
        Library { copy: self.path(&format!("libraries/{hash}.{extension}")), hash }
    }

    pub(super) fn keep(&self, bytes: &[u8], extension: &str) -> anyhow::Result<Library> {
        let library = self.library(hash([bytes]), extension);
        if !fs::metadata(&library.copy).is_ok_and(|copy| copy.len() == bytes.len() as u64) {
            self.write(&library.copy, bytes)?;
        }
        Ok(library)
    }

    /// Writes a file whole or not at all, since other engines may be reading the cache.
    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let write = || -> io::Result<()> {
            let folder = path.parent().unwrap_or(&self.root);
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_data()?;
            file.persist(path)?;
            Ok(())
        };
        write().map_err(|error| self.cannot_write(error))
    }

    pub(super) fn cannot_write(&self, error: io::Error) -> Problem {
        Problem::new(format!("cannot write to the cache in {}: {error}", self.root.display()))
            .help(REMEDY)
    }
}

const REMEDY: &str = "set ENGINE_CACHE to a folder that you can write to and that has room";

/// SHA-256 of the parts, one after another, in hexadecimal.
pub fn hash(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    parts.into_iter().for_each(|part| hasher.update(part));
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
