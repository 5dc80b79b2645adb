//! Makes crates of source files that were handed in without their folders or their manifest.

use super::naming::{copy_of, has_extension, is_copy_of};
use crate::find::found::entries_of;
use crate::find::submissions::plugins_in;
use crate::manifest::Manifest;
use notice::text;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};
use toml::{Table, Value};

const MANIFEST: &str = r#"[package]
name = "my-army"
edition = "2024"

[lib]
crate-type = ["cdylib"]

[dependencies]
army-api = { path = "../../army-api" }
"#;

pub fn exports(code: &[u8]) -> bool {
    text::decode(code).is_ok_and(|code| code.contains("export!"))
}

fn file_names(folder: &Path) -> Vec<String> {
    let files = entries_of(folder).unwrap_or_default().into_iter().filter(|path| path.is_file());
    files.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
}

/// Whether a package's code is beside its manifest, and not where the manifest says.
pub fn is_flattened(folder: &Path) -> bool {
    let Ok(manifest) = Manifest::read(folder) else { return false };
    let root = manifest.table.get("lib").and_then(|lib| lib.get("path")?.as_str());
    manifest.package_name().is_some()
        && !folder.join(root.unwrap_or("src/lib.rs")).exists()
        && root_in(folder, false).is_some()
}

/// The file that a crate would start from. With `may_guess`, any lone source file will do.
fn root_in(folder: &Path, may_guess: bool) -> Option<String> {
    let mut sources = file_names(folder);
    sources.retain(|name| has_extension(name, "rs"));
    let libs = sources.iter().filter(|name| is_copy_of(name, "lib.rs"));
    if let Some(latest) = libs.max_by_key(|name| copy_of(name).1) {
        return Some(latest.clone());
    }
    if !(may_guess && sources.len() == 1) {
        sources.retain(|name| fs::read(folder.join(name)).is_ok_and(|code| exports(&code)));
    }
    let latest = sources.iter().max_by_key(|name| copy_of(name).1)?;
    sources.iter().all(|name| is_copy_of(name, &copy_of(latest).0)).then(|| latest.clone())
}

/// Mends a hand-in that has been unpacked into `top`, and returns notes on it.
pub fn make_crates(top: &Path) -> io::Result<Vec<String>> {
    let (plugins, mut notes) = (plugins_in(top, None), Vec::new());
    let mut due = Vec::new();
    if plugins.iter().all(|found| found.path.is_file()) {
        due.push(top.to_owned());
    }
    for found in plugins.iter().filter(|found| is_flattened(&found.path)) {
        make_crate(&found.path, root_in(&found.path, false), &mut notes)?;
    }
    while let Some(folder) = due.pop() {
        let is_workspace = Manifest::read(&folder).is_ok_and(|it| it.is_workspace_alone());
        if folder.join("Cargo.toml").is_file() && !is_workspace {
            continue;
        }
        if folder.join("src/lib.rs").is_file() {
            make_crate(&folder, None, &mut notes)?;
            continue;
        }
        let folders: Vec<_> = entries_of(&folder)?.into_iter().filter(|it| it.is_dir()).collect();
        match root_in(&folder, plugins.is_empty() && folder == top && folders.is_empty()) {
            Some(root) => make_crate(&folder, Some(root), &mut notes)?,
            None => due.extend(folders),
        }
    }
    Ok(notes)
}

/// The root stays where it is, so that the compiler's errors name the file as the student does.
fn make_crate(folder: &Path, mut root: Option<String>, notes: &mut Vec<String>) -> io::Result<()> {
    let mut copies: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for name in file_names(folder) {
        let usual = ["lib.rs", "Cargo.toml"].into_iter().find(|usual| is_copy_of(&name, usual));
        if usual.is_some() || has_extension(&name, "rs") {
            copies
                .entry(usual.map_or_else(|| copy_of(&name).0, String::from))
                .or_default()
                .push(name);
        }
    }
    for (original, mut names) in copies {
        names.sort_by_key(|name| copy_of(name).1);
        let Some((latest, earlier)) = names.split_last() else { continue };
        earlier.iter().try_for_each(|name| fs::remove_file(folder.join(name)))?;
        if !earlier.is_empty() {
            notes.push(format!(
                "{latest} counts, as the latest of {} copies of {original}",
                names.len()
            ));
        }
        // A module is found by its name, while a root may be called `lab-2.rs` on purpose.
        let is_root = root.as_ref() == Some(latest);
        if (!is_root || original == "lib.rs") && !folder.join(&original).is_dir() {
            fs::rename(folder.join(latest), folder.join(&original))?;
            if is_root {
                root = Some(original);
            }
        }
    }
    let path = folder.join("Cargo.toml");
    let mut manifest: Table = match Manifest::read(folder) {
        Ok(own) if own.package_name().is_some() => own.table,
        // The build says what is wrong with it.
        Err(_) if path.exists() => return Ok(()),
        _ => MANIFEST.parse().expect("it is valid"),
    };
    if let Some(root) = root
        && let Value::Table(lib) = manifest.entry("lib").or_insert_with(|| Table::new().into())
    {
        lib.insert("path".into(), root.into());
    }
    fs::write(path, manifest.to_string())
}
