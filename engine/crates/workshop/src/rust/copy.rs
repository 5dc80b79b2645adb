//! A plugin's crate under a new name, for a shelf of a lab.

use crate::build::sources::Sources;
use crate::rust::manifest::Manifest;
use crate::{Found, Unusable, canonical_name};
use notice::problem::Problem;
use notice::text::printable;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// The copy's files, by their paths in its folder, which is to be two levels below `top`.
pub fn copy_crate(
    original: &Found,
    name: &str,
    top: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let refuse = |Unusable { reason, advice, .. }| {
        let name = printable(&original.name);
        Problem::new(format!("{name} ({}) {reason}", original.path.display())).help(advice)
    };
    if !original.path.join("Cargo.toml").is_file() {
        let advice = "give --from the folder of a crate, such as armies/red-heap";
        return Err(refuse(Unusable::new("has no source to copy", advice)));
    }
    let manifest = Manifest::read(&original.path).map_err(refuse)?;
    let mut sources = Sources::default();
    sources.add_folder(&original.path, Path::new(""), &original.submission).map_err(refuse)?;
    let mover = Mover { manifest, from: real(&original.path), top: real(&top.join(".")) };
    sources.files.insert("Cargo.toml".into(), mover.renamed(name).to_string().into_bytes());
    Ok(sources.files.into_iter().collect())
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Frees a manifest from its old folder and its old workspace.
struct Mover {
    manifest: Manifest,
    from: PathBuf,
    top: PathBuf,
}

impl Mover {
    fn renamed(&self, name: &str) -> Table {
        let mut table = self.manifest.table.clone();
        table.retain(|key, _| !["workspace", "lints"].contains(&key));
        if let Some(Value::Table(package)) = table.get_mut("package") {
            let own = std::mem::take(package).into_iter().filter(|(key, _)| key != "workspace");
            package.extend(own.filter_map(|(key, value)| {
                self.manifest.inherit("package", &key, &value).map(|(value, _)| (key, value))
            }));
            package.insert("name".into(), name.into());
        }
        if let Some(Value::Table(lib)) = table.get_mut("lib") {
            lib.remove("name");
        }
        self.repoint(&mut table);
        if let Some(Value::Table(platforms)) = table.get_mut("target") {
            let tables = platforms.iter_mut().filter_map(|(_, own)| own.as_table_mut());
            tables.for_each(|own| self.repoint(own));
        }
        table
    }

    fn repoint(&self, table: &mut Table) {
        for kind in ["dependencies", "dev-dependencies", "build-dependencies"] {
            let Some(Value::Table(dependencies)) = table.get_mut(kind) else { continue };
            for (name, dependency) in dependencies {
                let (own, base) = (self.manifest.inherit("dependencies", name, dependency))
                    .unwrap_or((dependency.clone(), self.from.clone()));
                *dependency = own;
                let package = dependency.get("package").and_then(Value::as_str).unwrap_or(name);
                if canonical_name(package) == "army-api" {
                    let mut api = dependency.as_table().cloned().unwrap_or_default();
                    api.retain(|key, _| ["package", "optional"].contains(&key));
                    api.insert("path".into(), "../../army-api".into());
                    *dependency = api.into();
                } else if let Some(Value::String(path)) = dependency.get_mut("path") {
                    *path = self.path_to(&real(&base.join(&*path))).to_string_lossy().into_owned();
                }
            }
        }
    }

    fn path_to(&self, dependency: &Path) -> PathBuf {
        match (dependency.strip_prefix(&self.from), dependency.strip_prefix(&self.top)) {
            (Ok(in_crate), _) => in_crate.to_owned(),
            (_, Ok(in_lab)) => Path::new("../..").join(in_lab),
            _ => dependency.to_owned(),
        }
    }
}
