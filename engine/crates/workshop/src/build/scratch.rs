//! A folder in the cache that is one engine's alone, for as long as that engine lives.

use crate::Cache;
use crate::cache::cannot_write;
use notice::problem::Problem;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const FOLDER: &str = "scratch";
const PREFIX: &str = "engine-";
const LOCK: &str = "in-use";

pub struct Scratch {
    // Closed first, because Windows and NFS keep a folder that has an open file.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new(cache: &Cache) -> Result<Self, Problem> {
        // What is left is another account's, or goes the next time.
        abandoned(cache).iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
        let parent = cache.root.join(FOLDER);
        let make = || -> io::Result<Self> {
            fs::create_dir_all(&parent)?;
            let folder = TempDir::with_prefix_in(PREFIX, &parent)?;
            let mut lock = File::create(folder.path().join(LOCK))?;
            // The text says that a free lock means a dead owner. Not every file system has locks.
            if lock.try_lock().is_ok() {
                lock.write_all(b"locked")?;
            }
            Ok(Self { _lock: lock, folder })
        };
        make().map_err(|error| cannot_write(&parent, &error))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A new folder with these files in it, which is removed when it is dropped.
    pub fn lay_out(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> Result<TempDir, Problem> {
        let lay_out = || -> io::Result<TempDir> {
            let folder = TempDir::with_prefix_in("", self.path())?;
            for (relative, bytes) in files {
                let path = folder.path().join(relative);
                fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                fs::write(path, bytes)?;
            }
            Ok(folder)
        };
        lay_out().map_err(|error| cannot_write(self.path(), &error))
    }
}

/// The folders of engines that were killed.
pub fn abandoned(cache: &Cache) -> Vec<PathBuf> {
    let is_abandoned = |folder: &PathBuf| {
        let path = folder.join(LOCK);
        if path.metadata().is_ok_and(|lock| lock.len() > 0) {
            return File::open(path).is_ok_and(|lock| lock.try_lock_shared().is_ok());
        }
        let changed = folder.metadata().and_then(|folder| folder.modified());
        changed.is_ok_and(|changed| changed.elapsed().is_ok_and(|age| age > crate::cache::A_DAY))
    };
    let entries = fs::read_dir(cache.root.join(FOLDER)).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    ours.map(|entry| entry.path()).filter(is_abandoned).collect()
}
