//! A crate's own `Cargo.toml`, read leniently and written again as the one that we build.
//!
//! Only what affects the code is kept. The package's name, its profiles and its path to
//! `army-api` are ours, whatever the author's were. `cargo_toml` refuses a member that was handed in
//! without its workspace, which is how most come.

use crate::{Blame, Unusable, canonical_name};
use notice::text;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// Where `army-api` is, beside a crate that is being built. No author's file starts with a dot.
pub const API_FOLDER: &str = ".army-api";

pub struct Manifest {
    pub table: Table,
    folder: PathBuf,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self, Unusable> {
        let refuse = |cause: String| {
            Unusable::new(
                format!("has a Cargo.toml that {cause}"),
                "mend it until `cargo build` works there",
            )
        };
        let bytes = fs::read(folder.join("Cargo.toml"))
            .map_err(|error| refuse(format!("cannot be read: {error}")).blame(Blame::Unclear))?;
        let text = text::decode(&bytes).map_err(|cause| {
            Unusable::new(format!("has a Cargo.toml that {cause}"), text::NotText::REMEDY)
                .blame(Blame::Unclear)
        })?;
        let table = text.parse().map_err(|error: toml::de::Error| {
            let line = 1 + text
                .bytes()
                .take(error.span().map_or(0, |span| span.start))
                .filter(|&byte| byte == b'\n')
                .count();
            refuse(format!("is not valid on line {line}: {}", error.message()))
        })?;
        Ok(Self { table, folder: folder.to_owned() })
    }

    pub fn package_name(&self) -> Option<&str> {
        self.table.get("package")?.get("name")?.as_str()
    }

    pub fn is_workspace_alone(&self) -> bool {
        self.table.contains_key("workspace") && !self.table.contains_key("package")
    }

    /// The manifest to build with. `home` leads from its new folder to the workshop, and `relocate`
    /// gives the place in the workshop for a dependency's folder.
    pub fn rewrite(&self, home: &str, relocate: &mut impl FnMut(&Path) -> String) -> Table {
        let mut package = toml::toml! { version = "0.0.0" autobins = false autotests = false autoexamples = false autobenches = false };
        for key in ["name", "version", "edition", "build"] {
            if let Some((value, _)) = self
                .table
                .get("package")
                .and_then(|own| self.inherit("package", key, own.get(key)?))
            {
                package.insert(key.into(), value);
            }
        }
        let mut lib = self.table.get("lib").and_then(Value::as_table).cloned().unwrap_or_default();
        lib.retain(|key, _| ["name", "path", "proc-macro"].contains(&key));

        let mut table = self.dependency_tables(&self.table, home, relocate);
        let platforms = self.table.get("target").and_then(Value::as_table).into_iter().flatten();
        let platforms = platforms.filter_map(|(platform, own)| {
            Some((platform.clone(), self.dependency_tables(own.as_table()?, home, relocate).into()))
        });
        table.insert("target".into(), Value::Table(platforms.collect()));
        table.extend(
            self.table.get("features").map(|features| ("features".to_owned(), features.clone())),
        );
        table.extend([("package".to_owned(), package.into()), ("lib".to_owned(), lib.into())]);
        table
    }

    fn dependency_tables(
        &self,
        own: &Table,
        home: &str,
        relocate: &mut impl FnMut(&Path) -> String,
    ) -> Table {
        let mut tables = Table::new();
        for kind in ["dependencies", "build-dependencies"] {
            let mut dependencies =
                own.get(kind).and_then(Value::as_table).cloned().unwrap_or_default();
            for (name, dependency) in &mut dependencies {
                let (inherited, base) = self
                    .inherit("dependencies", name, dependency)
                    .unwrap_or((dependency.clone(), self.folder.clone()));
                *dependency = inherited;
                let package = dependency.get("package").and_then(Value::as_str).unwrap_or(name);
                if canonical_name(package) == "army-api" {
                    let path = format!("{home}{API_FOLDER}");
                    let optional = dependency.get("optional") == Some(&true.into())
                        && self.has_feature_for(name);
                    *dependency =
                        toml::toml! { package = "army-api" path = path optional = optional }.into();
                } else if let Some(Value::String(path)) = dependency.get_mut("path") {
                    *path = format!("{home}{}", relocate(&base.join(&*path)));
                }
            }
            tables.insert(kind.into(), dependencies.into());
        }
        tables
    }

    fn has_feature_for(&self, dependency: &str) -> bool {
        let features = self.table.get("features").and_then(Value::as_table).into_iter().flatten();
        let mut entries =
            features.flat_map(|(_, list)| list.as_array()).flatten().flat_map(Value::as_str);
        entries.any(|entry| entry.split([':', '/', '?']).any(|word| word == dependency))
    }

    /// `value`, or the workspace's if it says `workspace = true`, and the folder that it is from.
    pub fn inherit(&self, section: &str, key: &str, value: &Value) -> Option<(Value, PathBuf)> {
        if value.get("workspace").is_none() {
            return Some((value.clone(), self.folder.clone()));
        }
        let from_workspace = self.folder.canonicalize().ok()?.ancestors().find_map(|folder| {
            let shared =
                Self::read(folder).ok()?.table.get("workspace")?.get(section)?.get(key)?.clone();
            Some((with_own_keys(shared, value), folder.to_owned()))
        });
        // A crate that was handed in without its workspace most likely had the template's edition.
        from_workspace.or_else(|| (key == "edition").then(|| ("2024".into(), self.folder.clone())))
    }
}

/// A workspace's dependency, with the two keys that a member may add beside `workspace = true`.
fn with_own_keys(shared: Value, own: &Value) -> Value {
    if own.get("features").is_none() && own.get("optional").is_none() {
        return shared;
    }
    let features = [&shared, own].map(|side| side.get("features").and_then(Value::as_array));
    let features: Vec<Value> = features.into_iter().flatten().flatten().cloned().collect();
    let mut table = match shared {
        Value::Table(table) => table,
        version => Table::from_iter([("version".to_owned(), version)]),
    };
    table.insert("features".into(), features.into());
    table.extend(own.get("optional").map(|optional| ("optional".to_owned(), optional.clone())));
    table.into()
}

/// A crate with no build script and no dependency but `army-api`, which rustc can build alone.
#[derive(Clone)]
pub struct Plain {
    pub root: String,
    pub edition: String,
    /// What its code calls `army-api`.
    pub api_names: Vec<String>,
    /// The default ones, and those that they turn on.
    pub features: BTreeSet<String>,
}

impl Plain {
    /// `manifest` is a rewritten one. The error is what it has that takes cargo.
    pub fn of(manifest: &Table, has_build_rs: bool) -> Result<Self, String> {
        fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
            table.as_table().into_iter().flatten()
        }
        let package = &manifest["package"];
        if package.get("build").map_or(has_build_rs, |build| *build != false.into()) {
            return Err("a build script".to_owned());
        }
        if manifest["lib"].get("proc-macro") == Some(&true.into()) {
            return Err("a procedural macro".to_owned());
        }
        let is_api = |dependency: &Value| dependency.get("package") == Some(&"army-api".into());
        let others = entries(&manifest["dependencies"]).filter(|(_, it)| !is_api(it));
        let for_platforms =
            entries(&manifest["target"]).flat_map(|(_, it)| entries(&it["dependencies"]));
        if let Some((name, _)) = others.chain(for_platforms).next() {
            return Err(format!("the dependency {}", text::quoted(name)));
        }
        let (mut features, mut due) = (BTreeSet::new(), vec!["default"]);
        while let Some(feature) = due.pop() {
            if let Some(Value::Array(more)) =
                manifest.get("features").and_then(|all| all.get(feature))
                && features.insert(feature.to_owned())
            {
                due.extend(more.iter().flat_map(Value::as_str));
            }
        }
        let text = |value: Option<&Value>, usual: &str| {
            value
                .map_or(Some(usual), Value::as_str)
                .map(String::from)
                .ok_or("a malformed Cargo.toml")
        };
        Ok(Self {
            root: text(manifest["lib"].get("path"), "src/lib.rs")?,
            edition: text(package.get("edition"), "2015")?,
            api_names: entries(&manifest["dependencies"])
                .map(|(name, _)| name.replace('-', "_"))
                .collect(),
            features,
        })
    }
}

/// Turns a rewritten manifest into that of the workshop's one library.
pub fn make_plugin(manifest: &mut Table) {
    manifest["package"]["name"] = "plugin".into();
    if let Some(lib) = manifest["lib"].as_table_mut() {
        lib.extend(toml::toml! { name = "plugin" crate-type = ["cdylib"] });
    }
    manifest.extend(toml::toml! { [workspace] resolver = "3" [profile.release.package.plugin] codegen-units = 1 });
}
