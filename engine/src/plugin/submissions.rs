//! The plugins in a folder as students hand them in: nested, and among stray files.

use super::find::{entries_of, folder_name, name_clash};
use super::manifest::Manifest;
use super::{Found, Unusable};
use crate::embedded;
use crate::problem::Problem;
use std::path::Path;

const DEEPEST: usize = 4;

/// One `Found` for each submission, each with a name of its own.
///
/// What looks like a submission but holds no plugin is listed too, so that its owner is not silently
/// missing from the gradebook.
pub fn submissions(folder: &Path) -> Result<Vec<Found>, Problem> {
    let refuse = |cause: String| {
        Problem::new(cause).help("name a folder that holds many crates or libraries")
    };
    if Found::at(folder).is_some() && !is_workspace(folder) {
        return Err(refuse(format!(
            "{} is one plugin, and not a folder of them",
            folder.display()
        )));
    }
    let entries = entries_of(folder).map_err(|error| {
        refuse(format!("cannot read the entrants in {}: {error}", folder.display()))
    })?;
    let mut all = Vec::new();
    for entry in entries.iter().filter(|entry| !is_ours(entry)) {
        match within(entry, 1) {
            none if none.is_empty() => all.extend(without_plugin(entry)),
            found => all.extend(found),
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all.windows(2)
        .find(|pair| pair[0].name == pair[1].name)
        .map_or(Ok(()), |pair| Err(name_clash(&pair[0], &pair[1])))?;
    Ok(all)
}

/// The plugins at or under `path`. A folder that holds just one gives it its own name, since the
/// folder is the student's and the crate's name is the template's. A folder that holds several puts
/// its name in front of theirs.
pub fn within(path: &Path, depth: usize) -> Vec<Found> {
    if is_ours(path) {
        return Vec::new();
    }
    if let Some(found) = Found::at(path).filter(|_| !is_workspace(path)) {
        return vec![found];
    }
    let entries = if depth < DEEPEST { entries_of(path).unwrap_or_default() } else { Vec::new() };
    let inner: Vec<(&Path, Vec<Found>)> =
        entries.iter().map(|entry| (entry.as_path(), within(entry, depth + 1))).collect();
    let mut found: Vec<Found> = inner.iter().flat_map(|(_, found)| found.clone()).collect();
    // Someone who hands in a whole lab is not entering its stock plugins.
    if is_workspace(path) && !found.iter().all(is_stock) {
        found.retain(|found| !is_stock(found));
    }
    // A library beside its own source is the same submission, and the source is what is graded.
    if found.iter().filter(|found| found.path.is_dir()).count() == 1 && found.len() == 2 {
        found.retain(|found| found.path.is_dir());
    }
    if let [only] = &mut found[..] {
        only.name = folder_name(path);
        return found;
    }
    if !found.is_empty() && !is_workspace(path) {
        found.extend(
            inner
                .iter()
                .filter(|(entry, found)| found.is_empty() && !is_ours(entry))
                .filter_map(|(entry, _)| without_plugin(entry)),
        );
    }
    found.iter_mut().for_each(|found| found.name = format!("{}/{}", folder_name(path), found.name));
    found
}

/// A folder, a broken link, loose source, or an archive that has not been unpacked.
fn without_plugin(path: &Path) -> Option<Found> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_handed_in =
        ["zip", "gz", "tgz", "tar", "7z", "rar", "rs"].iter().any(|kind| extension == *kind)
            && !path.with_extension("").is_dir();
    (!path.is_file() || is_handed_in)
        .then(|| Found { name: folder_name(path), path: path.to_owned() })
}

fn is_stock(found: &Found) -> bool {
    let has_its_name = |kind: &&str| {
        embedded::under(&format!("{kind}/{}/", folder_name(&found.path))).next().is_some()
    };
    ["armies", "boards"].iter().any(has_its_name)
}

fn is_workspace(path: &Path) -> bool {
    Manifest::read(path).is_ok_and(|manifest| manifest.is_workspace_alone())
}

/// A copy of `army-api`, or a tournament's own output.
fn is_ours(path: &Path) -> bool {
    path.join("store.lock").exists()
        || Manifest::read(path).is_ok_and(|manifest| manifest.package_name() == Some("army-api"))
}

/// Why there is no plugin at a path that is neither a crate nor a library.
pub fn why_no_plugin(path: &Path) -> Option<Unusable> {
    let reason = match Found::at(path) {
        Some(_) if !is_workspace(path) => return None,
        _ if path.is_dir() && within(path, 0).len() > 1 => {
            "holds several plugins, and not one".to_owned()
        }
        _ if path.is_dir() => format!(
            "has no crate with a file named Cargo.toml, and no library, within {} levels of folders",
            DEEPEST - 1
        ),
        _ if path.extension().is_some_and(|extension| extension == "rs") => {
            "is a source file without its crate".to_owned()
        }
        _ => "is not a library or a crate; if it is an archive, unpack it".to_owned(),
    };
    Some(Unusable::new(
        reason,
        "give one crate's whole folder, with its Cargo.toml and src/, or one library",
    ))
}
