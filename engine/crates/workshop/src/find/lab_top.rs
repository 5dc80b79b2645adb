//! The top folder of the lab that holds the working folder, so that commands work anywhere in it.

use std::env;
use std::path::{Path, PathBuf};

/// The way up to the nearest folder with `army-api` in it. It is empty there, and outside any lab.
pub fn find() -> PathBuf {
    let working = env::current_dir().unwrap_or_default();
    let levels = working.ancestors().position(|folder| folder.join("army-api").is_dir());
    std::iter::repeat_n("..", levels.unwrap_or(0)).collect()
}

/// `path`, or the lab's own if it is a `configs/...` that only the top has.
pub fn config(path: &Path) -> PathBuf {
    let in_top = find().join(path);
    let is_the_labs = path.starts_with("configs") && !path.exists() && in_top.exists();
    if is_the_labs { in_top } else { path.to_owned() }
}

/// Where a tournament goes by default. A folder with results or players of its own keeps them apart
/// from the lab's.
pub fn results(name: &str) -> PathBuf {
    let is_apart = ["results", "plugins", "armies"].iter().any(|own| Path::new(own).is_dir());
    (if is_apart { PathBuf::new() } else { find() }).join("results").join(name)
}
