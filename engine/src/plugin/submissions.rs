//! The plugins in a folder as students hand them in: nested, and among stray files.

use super::found::{canonical_name, entries_of, folder_name, name_clash};
use super::manifest::Manifest;
use super::{Found, Unusable, lab};
use crate::game::Role;
use crate::problem::Problem;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 4;
const HANDED_IN: [&str; 7] = ["zip", "gz", "tgz", "tar", "7z", "rar", "rs"];

enum Kind {
    Plugin(Found),
    Workspace,
    ArmyApi,
    Other,
}

impl Kind {
    fn of(path: &Path) -> Self {
        match Manifest::read(path) {
            Ok(manifest) if manifest.is_workspace_alone() => Self::Workspace,
            Ok(manifest) if manifest.package_name() == Some("army-api") => Self::ArmyApi,
            _ => Found::at(path).map_or(Self::Other, Self::Plugin),
        }
    }
}

/// One `Found` for each submission, each with a name of its own.
///
/// What looks like a submission but holds no plugin is listed too, so that its owner is not
/// silently missing from the gradebook.
pub fn submissions(folder: &Path, role: Option<Role>) -> Result<Vec<Found>, Problem> {
    let refuse =
        |cause| Problem::new(cause).help("name a folder that holds many crates or libraries");
    let name = folder.display();
    if let Kind::Plugin(_) = Kind::of(folder) {
        return Err(refuse(format!("{name} is one plugin, and not a folder of them")));
    }
    let entries = entries_of(folder)
        .map_err(|error| refuse(format!("cannot read the entrants in {name}: {error}")))?;
    let (mut all, empty) = among(entries, role, 1);
    all.extend(empty.iter().filter_map(|entry| without_plugin(entry)));
    all.sort_by(|a, b| a.name.cmp(&b.name));
    match all.windows(2).find(|pair| pair[0].name == pair[1].name) {
        Some(pair) => Err(name_clash(&pair[0], &pair[1])),
        None => Ok(all),
    }
}

/// The plugins at or under `path`. `role` helps to choose among a whole lab's.
pub fn plugins_in(path: &Path, role: Option<Role>) -> Vec<Found> {
    within(path, role, 0)
}

/// The plugins within some entries of a folder, and the entries that have none.
fn among(entries: Vec<PathBuf>, role: Option<Role>, depth: usize) -> (Vec<Found>, Vec<PathBuf>) {
    let (mut found, mut empty) = (Vec::new(), Vec::new());
    for entry in entries {
        match within(&entry, role, depth) {
            none if none.is_empty() => empty.push(entry),
            inner => found.extend(inner),
        }
    }
    (found, empty)
}

/// A folder that holds just one plugin gives it its own name, since the folder is the student's and
/// the crate's name is the template's. A folder that holds several puts its name before theirs.
fn within(path: &Path, role: Option<Role>, depth: usize) -> Vec<Found> {
    let is_workspace = match Kind::of(path) {
        Kind::Plugin(found) => return vec![found],
        Kind::ArmyApi => return Vec::new(),
        _ if depth >= DEEPEST => return Vec::new(),
        kind => matches!(kind, Kind::Workspace),
    };
    let (mut found, empty) = among(entries_of(path).unwrap_or_default(), role, depth + 1);
    lab::keep_own(&mut found, path, role);
    if let [first, second] = &found[..]
        && (is_built_from(first, second, path) || is_built_from(second, first, path))
    {
        found.retain(|found| found.path.is_dir());
    }
    if let [only] = &mut found[..] {
        only.name = folder_name(path);
        return found;
    }
    if !found.is_empty() && !is_workspace {
        found.extend(empty.iter().filter_map(|entry| without_plugin(entry)));
    }
    found.iter_mut().for_each(|found| found.name = format!("{}/{}", folder_name(path), found.name));
    found
}

/// Whether a library in `folder` has the name that cargo would give it from a crate. They are then
/// one submission, and the source is what is graded.
fn is_built_from(library: &Found, source: &Found, folder: &Path) -> bool {
    let package = || Manifest::read(&source.path).ok()?.package_name().map(canonical_name);
    library.path.is_file()
        && library.path.parent() == Some(folder)
        && package().is_some_and(|name| name == library.name)
}

/// A folder, a broken link, loose source, or an archive that has not been unpacked.
fn without_plugin(path: &Path) -> Option<Found> {
    let name = folder_name(path);
    let is_submission = if path.is_file() {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        HANDED_IN.iter().any(|kind| extension == *kind) && !path.with_extension("").is_dir()
    } else {
        let is_tournaments_output = path.join("store.lock").exists();
        !is_tournaments_output && name != "army-api"
    };
    is_submission.then(|| Found { name, path: path.to_owned() })
}

/// Why there is no plugin at a path, if there is none.
pub fn why_no_plugin(path: &Path) -> Option<Unusable> {
    let reason = match Kind::of(path) {
        Kind::Plugin(_) => return None,
        Kind::ArmyApi => "is a copy of army-api, and not a plugin".to_owned(),
        _ if plugins_in(path, None).len() > 1 => "holds several plugins, and not one".to_owned(),
        _ if path.is_dir() => format!(
            "has no crate with a file named Cargo.toml, and no library, within {} levels of \
             folders, other than stock plugins",
            DEEPEST - 1
        ),
        _ if path.extension().is_some_and(|extension| extension == "rs") => {
            "is a source file without its crate".to_owned()
        }
        _ => "is not a library or a crate; if it is an archive, unpack it".to_owned(),
    };
    let advice = "give one crate's whole folder, with its Cargo.toml and src/, or one library";
    Some(Unusable::new(reason, advice))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// The submissions' names, where each manifest is that of the package `my-army`.
    fn names(files: &[&str]) -> Vec<String> {
        let class = tempfile::tempdir().unwrap();
        for file in files {
            let (path, package) = file.split_once('=').unwrap_or((file, "my-army"));
            let path = class.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("package.name = '{package}'")).unwrap();
        }
        let found = submissions(class.path(), Some(Role::Army)).unwrap();
        found.into_iter().map(|found| found.name).collect()
    }

    #[test]
    fn what_looks_like_ours_hides_no_student() {
        let files = [
            "ada/Cargo.toml",
            "ada/store.lock",
            "bo/my-army/Cargo.toml",
            "bo/store.lock",
            "cy/Cargo.toml=army-api",
            "army-api/Cargo.toml=army-api",
            "grades/store.lock",
        ];
        assert_eq!(names(&files), ["ada", "bo", "cy"]);
    }

    #[test]
    fn a_library_is_left_out_only_beside_its_own_source() {
        assert_eq!(names(&["ada/code/Cargo.toml", "ada/libmy_army.so"]), ["ada"]);
        assert_eq!(names(&["am/ada/Cargo.toml", "am/libeve.so"]), ["am/ada", "am/eve"]);
        assert_eq!(names(&["am/ada/Cargo.toml", "am/eve/libmy_army.so"]), ["am/ada", "am/eve"]);
    }
}
