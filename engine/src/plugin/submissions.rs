//! The plugins in a folder as students hand them in: nested, and among stray files.

use super::Found;
use super::find::{entries_of, folder_name, name_clash};
use super::manifest::Manifest;
use crate::problem::Problem;
use std::path::Path;

const DEEPEST: usize = 4;

/// One `Found` for each submission, each with a name of its own.
///
/// A folder that holds no plugin at all is still listed, so that its owner is not silently missing
/// from the gradebook.
pub fn submissions(folder: &Path) -> Result<Vec<Found>, Problem> {
    let entries = entries_of(folder).map_err(|error| {
        Problem::new(format!("cannot read the entrants in {}: {error}", folder.display()))
            .help("name a folder of crates or libraries")
    })?;
    let mut all = Vec::new();
    for entry in entries.iter().filter(|entry| !is_kit(entry)) {
        let archive =
            entry.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let found = within(entry, 1);
        if found.is_empty() && entry.is_dir() {
            all.push(Found { name: folder_name(entry), path: entry.clone() });
        } else if archive && !entry.is_dir() && !entry.with_extension("").is_dir() {
            crate::stderr::warning(format_args!(
                "{} is passed over; unpack it to enter it",
                entry.display()
            ));
        }
        all.extend(found);
    }

    // Where inner folders share a name, as copies of a template do, their paths tell them apart.
    let names: Vec<String> = all.iter().map(|found| found.name.clone()).collect();
    for found in
        all.iter_mut().filter(|found| names.iter().filter(|name| **name == found.name).count() > 1)
    {
        let outer = found
            .path
            .parent()
            .and_then(|parent| parent.strip_prefix(folder).ok())
            .into_iter()
            .flatten();
        let parts: Vec<String> = outer
            .map(|part| part.to_string_lossy().into_owned())
            .chain([found.name.clone()])
            .collect();
        found.name = parts.join("/");
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all.windows(2)
        .find(|pair| pair[0].name == pair[1].name)
        .map_or(Ok(()), |pair| Err(name_clash(&pair[0], &pair[1])))?;
    Ok(all)
}

/// The plugins at or under `path`. A folder that holds just one gives it its own name, since the
/// folder is the student's and the crate's name is the template's.
pub fn within(path: &Path, depth: usize) -> Vec<Found> {
    let is_workspace = || Manifest::read(path).is_ok_and(|manifest| manifest.is_workspace_alone());
    if is_kit(path) {
        return Vec::new();
    }
    if let Some(found) = Found::at(path).filter(|_| !is_workspace()) {
        return vec![found];
    }
    let entries = if depth < DEEPEST { entries_of(path).unwrap_or_default() } else { Vec::new() };
    let mut found: Vec<Found> = entries.iter().flat_map(|entry| within(entry, depth + 1)).collect();
    // A library beside its own source is the same submission, and the source is what is graded.
    if found.iter().filter(|found| found.path.is_dir()).count() == 1 && found.len() == 2 {
        found.retain(|found| found.path.is_dir());
    }
    if let [only] = &mut found[..] {
        only.name = folder_name(path);
    }
    found
}

/// Students often hand in a copy of `army-api` too.
fn is_kit(path: &Path) -> bool {
    Manifest::read(path).is_ok_and(|manifest| manifest.package_name() == Some("army-api"))
}
