//! Clears the cache of what is no longer used.

use crate::Cache;
use crate::build::scratch;
use crate::cache::{A_DAY, FILES, HAND_INS, RECORDS};
use notice::problem::Problem;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

#[derive(Default)]
pub struct Pruned {
    pub removed_bytes: u64,
    pub kept_bytes: u64,
}

impl Cache {
    /// Removes what has not been used for `days`, and what killed engines left behind.
    pub fn prune(&self, days: u32) -> Result<Pruned, Problem> {
        let mut pruned = Pruned::default();
        for name in [FILES, HAND_INS, RECORDS] {
            let folder = self.root.join(name);
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            for path in entries.map(|entry| entry.path()).filter(|path| is_named_by_hash(path)) {
                let bytes = bytes_in(&path);
                let dated = match name {
                    HAND_INS => self.root.join(RECORDS).join(path.file_name().unwrap_or_default()),
                    _ => path.clone(),
                };
                if was_used_within(&dated, days) {
                    pruned.kept_bytes += bytes;
                } else {
                    remove(&path)?;
                    pruned.removed_bytes += bytes;
                }
            }
        }
        for folder in scratch::abandoned(self) {
            pruned.removed_bytes += bytes_in(&folder);
            remove(&folder)?;
        }
        Ok(pruned)
    }
}

/// `ENGINE_CACHE` may be a folder that has other uses. A file that a kill cut off has a dot first.
fn is_named_by_hash(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.trim_start_matches('.').split('.').next().unwrap_or_default();
    stem.len() == 64 && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn was_used_within(path: &Path, days: u32) -> bool {
    let used = path.metadata().and_then(|file| file.modified());
    used.is_ok_and(|used| used.elapsed().unwrap_or_default() < days * A_DAY)
}

fn bytes_in(path: &Path) -> u64 {
    let entries = WalkDir::new(path).into_iter().flatten();
    entries.flat_map(|entry| entry.metadata()).filter(|it| it.is_file()).map(|it| it.len()).sum()
}

fn remove(path: &Path) -> Result<(), Problem> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        // Another engine may be clearing the same thing.
        Err(error) if path.exists() => {
            Err(Problem::new(format!("cannot remove {}: {error}", path.display()))
                .help("prune the cache from the account that owns it"))
        }
        _ => Ok(()),
    }
}
