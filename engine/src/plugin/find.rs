//! Which plugins are installed, and what each is called.

use crate::mix;
use crate::problem::Problem;
use crate::text::quoted;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub const NONE_INSTALLED: &str = "plugins are looked for in plugins/, armies/ and boards/, so work in your lab's top folder, or name a folder with --plugins";

/// A library file or a crate folder.
#[derive(Clone, Debug)]
pub struct Found {
    pub name: String,
    pub path: PathBuf,
}

impl Found {
    /// The plugin at `path`, if that looks like one.
    pub fn at(path: &Path) -> Option<Self> {
        let name = if path.is_dir() {
            path.join("Cargo.toml").is_file().then(|| folder_name(path))?
        } else {
            library_name(path)?
        };
        Some(Self { name, path: path.to_owned() })
    }
}

fn canonical_name(name: &str) -> String {
    name.replace('_', "-")
}

pub(super) fn folder_name(path: &Path) -> String {
    // `.` and `..` have no name of their own.
    let named = if path.file_name().is_some() {
        path.to_owned()
    } else {
        path.canonicalize().unwrap_or_default()
    };
    canonical_name(&named.file_name().unwrap_or_default().to_string_lossy())
}

fn library_name(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "dll" => Some(canonical_name(&stem)),
        "so" | "dylib" => Some(canonical_name(
            stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(&stem),
        )),
        _ => None,
    }
}

/// Whether a file or folder is one that tools leave lying about.
pub(super) fn is_litter(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "target"
}

pub(super) fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !is_litter(&entry.file_name()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Every installed plugin, in the order that names are looked up.
pub struct Catalog {
    plugins: Vec<Found>,
}

impl Catalog {
    /// Looks in the folders of `--plugins`, then the config's, then the usual ones.
    pub fn scan(asked_for: &[PathBuf], from_config: &[PathBuf]) -> Result<Self, Problem> {
        let from_environment = env::var_os("ENGINE_PLUGINS").unwrap_or_default();
        let beside_executable =
            env::current_exe().ok().map(|executable| executable.with_file_name("plugins"));
        let folders = (asked_for.iter().chain(from_config).cloned())
            .chain(env::split_paths(&from_environment))
            .chain(["plugins", "armies", "boards"].map(PathBuf::from))
            .chain(beside_executable);

        let (mut plugins, mut seen) = (Vec::new(), HashSet::new());
        for folder in folders.filter(|folder| folder.is_dir() || asked_for.contains(folder)) {
            let cannot_read = |error: io::Error| {
                Problem::new(format!("cannot read the plugin folder {}: {error}", folder.display()))
                    .help("name a folder that holds libraries or crate folders")
            };
            if seen.insert(folder.canonicalize().map_err(cannot_read)?) {
                plugins.extend(
                    entries_of(&folder)
                        .map_err(cannot_read)?
                        .iter()
                        .filter_map(|path| Found::at(path)),
                );
            }
        }
        Ok(Self { plugins })
    }

    /// In name order, each with the plugin that hides it, if one does.
    pub fn all(&self) -> Vec<(&Found, Option<&Found>)> {
        let hider =
            |found: &Found| self.named(&found.name).filter(|first| first.path != found.path);
        let mut all: Vec<_> = self.plugins.iter().map(|found| (found, hider(found))).collect();
        all.sort_by_key(|(found, _)| &found.name);
        all
    }

    /// The plugins that their names stand for, in name order.
    pub fn visible(&self) -> Result<Vec<&Found>, Problem> {
        let visible = self.all().into_iter().filter(|(_, hider)| hider.is_none());
        visible.map(|(found, _)| self.unambiguous(found)).collect()
    }

    /// The plugin that a name or a path from `folder` stands for. `noun` is what it should be.
    pub fn find(&self, text: &str, folder: &Path, noun: &str) -> Result<Found, Problem> {
        let path = folder.join(text);
        if mix::is_mix(&path) && path.is_file() {
            return Ok(Found {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                path,
            });
        }
        let is_path = text.contains(std::path::is_separator)
            || library_name(&path).is_some()
            || mix::is_mix(&path);
        if !is_path && let Some(found) = self.named(text) {
            return self.unambiguous(found).cloned();
        }
        if !text.is_empty()
            && path.exists()
            && let [found] = &super::submissions::within(&path, 0)[..]
        {
            return Ok(found.clone());
        }
        // It is found, so that `prepare` can say what is wrong with it, and others can go on.
        if !text.is_empty() && path.exists() {
            return Ok(Found { name: folder_name(&path), path });
        }
        if is_path {
            let problem = Problem::new(format!("there is no {noun} at {}", path.display()));
            return Err(problem.help("give a .so, .dylib or .dll file, or a crate's folder"));
        }
        let help = if self.plugins.is_empty() {
            NONE_INSTALLED
        } else {
            "`engine list` shows what is installed"
        };
        let problem = Problem::new(format!("no {noun} named {}", quoted(text))).help(help);
        Err(problem.suggest(text, self.plugins.iter().map(|found| found.name.as_str())))
    }

    pub fn named(&self, name: &str) -> Option<&Found> {
        let name = canonical_name(name);
        self.plugins.iter().find(|found| found.name == name)
    }

    fn unambiguous<'a>(&self, found: &'a Found) -> Result<&'a Found, Problem> {
        let is_twin = |other: &&Found| {
            other.name == found.name
                && other.path != found.path
                && other.path.parent() == found.path.parent()
        };
        self.plugins.iter().find(is_twin).map_or(Ok(found), |twin| Err(name_clash(found, twin)))
    }
}

pub fn name_clash(first: &Found, second: &Found) -> Problem {
    let cause = format!(
        "two plugins are named {}: {} and {}",
        quoted(&first.name),
        first.path.display(),
        second.path.display()
    );
    Problem::new(cause).help("rename or remove one of them")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_known_by_its_file_name() {
        let name = |file: &str| library_name(Path::new(file));
        for file in
            ["libred_heap.so", "libred_heap.dylib", "red_heap.dll", "red-heap.so", "red_heap.DLL"]
        {
            assert_eq!(name(file).as_deref(), Some("red-heap"));
        }
        assert_eq!(name("liberty.dll").as_deref(), Some("liberty"));
        assert_eq!(name("libred_heap.rlib"), None);
    }
}
