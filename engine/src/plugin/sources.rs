//! A snapshot of all that a crate is built from.

use super::found::is_litter;
use super::manifest::{self, Manifest};
use super::{Unusable, cache};
use crate::text;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 10_000;

/// Files by their paths in the workshop.
#[derive(Default)]
pub struct Sources {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    bytes: u64,
}

impl Sources {
    /// The crate in `folder`, and every crate that it depends on by path.
    pub fn read(folder: &Path) -> Result<Self, Unusable> {
        let mut sources = Self::default();
        let mut crates = vec![folder.to_owned()];
        let place = |index: usize| {
            if index == 0 { String::new() } else { format!(".dependencies/{index}") }
        };
        let mut index = 0;
        while let Some(folder) = crates.get(index).cloned() {
            let own = Manifest::read(&folder).map_err(|unusable| match index {
                0 => unusable,
                _ => Unusable::new(
                    format!("depends on a crate that {}", unusable.reason),
                    format!("check the path {}", folder.display()),
                ),
            })?;
            if own.package_name().is_none() {
                return Err(Unusable::new(
                    "has a Cargo.toml with no package name",
                    "use the folder of the plugin's own crate",
                ));
            }
            let mut relocate = |dependency: &Path| {
                let dependency =
                    dependency.canonicalize().unwrap_or_else(|_| dependency.to_owned());
                place(crates.iter().position(|known| *known == dependency).unwrap_or_else(|| {
                    crates.push(dependency);
                    crates.len() - 1
                }))
            };
            let mut ours = own.rewrite(if index == 0 { "" } else { "../../" }, &mut relocate);
            if index == 0 {
                manifest::make_plugin(&mut ours);
            }
            let home = PathBuf::from(place(index));
            sources.add_folder(&folder, &home)?;
            if ours["lib"].get("path").is_none()
                && !sources.files.contains_key(&home.join("src/lib.rs"))
            {
                return Err(Unusable::new(
                    "has a Cargo.toml but no src/lib.rs",
                    "put the plugin's code in src/lib.rs",
                ));
            }
            sources.files.insert(home.join("Cargo.toml"), ours.to_string().into_bytes());
            index += 1;
        }
        Ok(sources)
    }

    fn add_folder(&mut self, folder: &Path, home: &Path) -> Result<(), Unusable> {
        let unreadable = |error: &dyn std::error::Error| {
            Unusable::new(format!("cannot be read: {error}"), "check the folder's permissions")
        };
        let wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !(is_litter(entry.file_name()) || entry.file_name() == "Cargo.lock")
        };
        for entry in WalkDir::new(folder).into_iter().filter_entry(wanted) {
            let path = entry.map_err(|error| unreadable(&error))?.into_path();
            let Some(metadata) = fs::metadata(&path).ok().filter(fs::Metadata::is_file) else {
                continue;
            };
            let relative = path.strip_prefix(folder).unwrap_or(&path);
            // A toolchain file would choose the compiler, and it must be the same for everyone.
            if relative.file_stem().is_some_and(|stem| stem == "rust-toolchain") {
                continue;
            }
            self.bytes += metadata.len();
            if self.bytes > MOST_BYTES || self.files.len() >= MOST_FILES {
                let reason = format!(
                    "has more than {} MiB or {} files",
                    MOST_BYTES >> 20,
                    text::grouped(MOST_FILES)
                );
                return Err(Unusable::new(
                    reason,
                    "move what is not source code out of the crate's folder",
                ));
            }
            let mut bytes = fs::read(&path).map_err(|error| unreadable(&error))?;
            if path.extension().is_some_and(|extension| extension == "rs") {
                bytes = text::decode(&bytes).into_bytes();
            }
            self.files.insert(home.join(relative), bytes);
        }
        Ok(())
    }

    /// Changes with any file's name or contents, and not with its place or date.
    pub fn fingerprint(&self) -> String {
        let each =
            self.files.iter().map(|(path, bytes)| format!("{path:?}{}", cache::hash([bytes])));
        cache::hash(each)
    }
}
