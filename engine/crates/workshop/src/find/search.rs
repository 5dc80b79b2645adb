//! The plugins in one hand-in: nested, and among stray files.

use super::found::{canonical_name, entries_of, folder_name};
use crate::rust::manifest::Manifest;
use crate::{Authorship, Blame, Found, Unusable, embedded, own_work};
use games::game::Role;
use notice::text::decode;
use std::fs;
use std::path::Path;

const DEEPEST: usize = 6;

/// One plugin has `name`, since the folder is the student's and the crate's name is the template's.
/// Several have it before their own.
pub fn plugins_in(path: &Path, name: &str) -> Vec<Found> {
    let mut found = within(path, name, 0);
    found.iter_mut().for_each(|found| found.submission = path.to_owned());
    found
}

fn within(path: &Path, name: &str, depth: usize) -> Vec<Found> {
    let manifest = Manifest::read(path).ok();
    if depth >= DEEPEST || manifest.as_ref().is_some_and(|it| it.package_name() == Some("army-api"))
    {
        return Vec::new();
    }
    if Found::at(path).is_some() && !manifest.is_some_and(|it| it.is_workspace_alone()) {
        return vec![Found::new(name.to_owned(), path.to_owned())];
    }
    // A link could borrow a classmate's work, or enter one plugin twice.
    let entries =
        entries_of(path).unwrap_or_default().into_iter().filter(|entry| !entry.is_symlink());
    let inner =
        |entry: &Path| Found::at(entry).map_or_else(|| folder_name(entry), |found| found.name);
    let mut found: Vec<Found> = entries
        .flat_map(|entry| within(&entry, &format!("{name}/{}", inner(&entry)), depth + 1))
        .collect();
    if let [first, second] = &found[..]
        && (is_built_from(first, second, path) || is_built_from(second, first, path))
    {
        found.retain(|found| found.path.is_dir());
    }
    if let [only] = &mut found[..] {
        only.name = name.to_owned();
    }
    found
}

/// Whether a library in `folder` has the name that cargo would give it from a crate. They are then
/// one plugin, and the source is what counts.
fn is_built_from(library: &Found, source: &Found, folder: &Path) -> bool {
    let package = || Manifest::read(&source.path).ok()?.package_name().map(canonical_name);
    library.path.is_file()
        && library.path.parent() == Some(folder)
        && package().is_some_and(|it| library.is_called(&it))
}

/// Of a whole lab's plugins, those that its owner meant for `role`. Any others are left as they are.
pub fn own_plugins(
    mut found: Vec<Found>,
    role: Option<Role>,
    name: &str,
) -> Result<Vec<Found>, Unusable> {
    if found.iter().any(Found::is_shelved) {
        found.retain(|found| !is_untouched(found));
        let mut own = own_work(&found, role.as_ref().map_or(&Role::ALL, std::slice::from_ref), &[]);
        // A stock plugin may differ from ours only because another release made the lab.
        let is_stock = |found: &Found| embedded::stock_names().any(|name| found.is_called(name));
        if own.iter().any(|it| !is_stock(&it.found)) {
            own.retain(|it| it.authorship == Authorship::Own || !is_stock(&it.found));
        }
        found = own.into_iter().map(|it| it.found).collect();
    }
    match &mut found[..] {
        [] => {
            return Err(Unusable::new("has only the stock plugins", "start one with `engine new`")
                .blame(Blame::Unclear));
        }
        [only] => only.name = name.to_owned(),
        _ => {}
    }
    Ok(found)
}

fn is_untouched(found: &Found) -> bool {
    embedded::stock().filter(|(_, name)| found.is_called(name)).any(|(shelf, name)| {
        embedded::under(&format!("{shelf}/{name}/src/")).all(|(file, stock)| {
            fs::read(found.path.join("src").join(file))
                .is_ok_and(|it| decode(&it) == decode(stock.as_bytes()))
        })
    })
}
