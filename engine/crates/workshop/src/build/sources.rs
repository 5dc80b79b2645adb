//! A snapshot of all that a crate is built from.

use super::sealed;
use crate::find::found::is_litter;
use crate::manifest::{self, Manifest, Plain};
use crate::{Found, Unusable, cache};
use games::game::LibraryKind;
use notice::text;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 10_000;

const EMPTY_MANIFEST: &str = "package = { name = 'plugin', edition = '2024' }
lib.crate-type = ['cdylib']
dependencies.army-api.path = '.army-api'
workspace = {}";

#[derive(Default)]
pub struct Sources {
    /// By their paths in the build's folder.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// `None` if it takes cargo to build them.
    pub plain: Option<Plain>,
    is_sealed: bool,
    bytes: u64,
    /// Folders count too, since links can make any number of those.
    entries: usize,
}

impl Sources {
    /// A crate, and every crate that it depends on by path.
    pub fn read(found: &Found, kind: LibraryKind) -> Result<Self, Unusable> {
        let mut sources = Self { is_sealed: kind == LibraryKind::Module, ..Self::default() };
        let mut crates = vec![found.path.clone()];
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
            sources.add_folder(&folder, &home, &found.submission)?;
            if ours["lib"].get("path").is_none()
                && !sources.files.contains_key(&home.join("src/lib.rs"))
            {
                let reason = match folder.join("src").is_symlink() {
                    true => {
                        "has a src that is a link, and it leads to no lib.rs within the submission"
                    }
                    false => "has a Cargo.toml but no src/lib.rs",
                };
                return Err(Unusable::new(reason, "put the plugin's code in src/lib.rs"));
            }
            let plain = Plain::of(&ours, sources.files.contains_key(Path::new("build.rs")));
            if sources.is_sealed {
                sources.plain = Some(sealed::admit(plain, &sources)?);
            } else if index == 0 && !sources.reads_cargos_variables() {
                sources.plain = plain.ok();
            }
            sources.files.insert(home.join("Cargo.toml"), ours.to_string().into_bytes());
            index += 1;
        }
        Ok(sources)
    }

    /// A crate with no code of its own, which the same tool builds.
    pub fn emptied(&self) -> Self {
        let files = [("Cargo.toml", EMPTY_MANIFEST), ("src/lib.rs", "pub use army_api::*;")];
        let plain = self.plain.as_ref().map(|_| Plain {
            root: "src/lib.rs".into(),
            edition: "2024".into(),
            api_names: vec!["army_api".into()],
            features: Default::default(),
        });
        Self {
            files: files.map(|(path, text)| (path.into(), text.into())).into(),
            plain,
            ..Self::default()
        }
    }

    fn reads_cargos_variables(&self) -> bool {
        let code = self.files.iter().filter(|(path, _)| path.extension() == Some("rs".as_ref()));
        code.into_iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains("\"CARGO"))
    }

    pub fn add_folder(
        &mut self,
        folder: &Path,
        home: &Path,
        submission: &Path,
    ) -> Result<(), Unusable> {
        let unreadable = |error: &dyn std::error::Error| {
            Unusable::new(format!("cannot be read: {error}"), "check the folder's permissions")
        };
        let wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !(is_litter(entry.path())
                    || entry.file_name() == "Cargo.lock"
                    || leads_astray(entry, folder, submission))
        };
        for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(wanted) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                // A link that leads nowhere, or round in a circle.
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                Err(error) => return Err(unreadable(&error)),
            };
            self.entries += 1;
            if self.entries > 2 * MOST_FILES {
                return Err(too_large());
            }
            let Some(metadata) = fs::metadata(&path).ok().filter(fs::Metadata::is_file) else {
                continue;
            };
            let relative = path.strip_prefix(folder).unwrap_or(&path);
            // A toolchain file would choose the compiler, and it must be the same for everyone.
            if relative.file_stem().is_some_and(|stem| stem == "rust-toolchain") {
                continue;
            }
            if self.is_sealed && !lies_within(&path, folder, submission) {
                if path.extension().is_some_and(|extension| extension == "rs") {
                    return Err(sealed::reaches_out(&format!("{} is a link", relative.display())));
                }
                continue;
            }
            self.bytes += metadata.len();
            if self.bytes > MOST_BYTES || self.files.len() >= MOST_FILES {
                return Err(too_large());
            }
            let mut bytes = fs::read(&path).map_err(|error| unreadable(&error))?;
            if path.extension().is_some_and(|extension| extension == "rs") {
                let refuse = |cause| {
                    let reason = format!("has a file {} that {cause}", relative.display());
                    Unusable::new(reason, text::NotText::REMEDY)
                };
                bytes = text::decode(&bytes).map_err(refuse)?.into_bytes();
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

fn too_large() -> Unusable {
    Unusable::new(
        format!("has more than {} MiB or {} files", MOST_BYTES >> 20, text::grouped(MOST_FILES)),
        "move what is not source code out of the crate's folder",
    )
}

/// Whether this is a link to a folder that is outside the submission, or that holds the crate.
fn leads_astray(entry: &walkdir::DirEntry, folder: &Path, submission: &Path) -> bool {
    let holds_crate =
        || Some(folder.canonicalize().ok()?.starts_with(entry.path().canonicalize().ok()?));
    entry.path_is_symlink()
        && entry.file_type().is_dir()
        && (!lies_within(entry.path(), folder, submission) || holds_crate() != Some(false))
}

/// Whether a path, with its links resolved, is in the crate's folder or its submission's.
fn lies_within(path: &Path, folder: &Path, submission: &Path) -> bool {
    let mut homes = [folder, submission].into_iter().flat_map(Path::canonicalize);
    path.canonicalize().is_ok_and(|target| homes.any(|home| target.starts_with(home)))
}
