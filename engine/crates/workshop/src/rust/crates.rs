//! A snapshot of a crate, with the manifest that we build it by.

use super::manifest::{self, Manifest, Plain};
use super::sealed;
use crate::build::sources::Sources;
use crate::{Blame, Found, Unusable};
use games::game::LibraryKind;
use std::path::{Path, PathBuf};

const EMPTY_MANIFEST: &str = "package = { name = 'plugin', edition = '2024' }
lib.crate-type = ['cdylib']
dependencies.army-api.path = '.army-api'
workspace = {}";

impl Sources {
    /// A crate, and every crate that it depends on by path.
    pub fn of_crate(found: &Found, kind: LibraryKind) -> Result<Self, Unusable> {
        let mut sources = Self::new(kind);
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
                    "check the path of each dependency",
                )
                .blame(Blame::Unclear),
            })?;
            if own.package_name().is_none() {
                return Err(Unusable::new(
                    "has a Cargo.toml with no package name",
                    "use the folder of the plugin's own crate",
                )
                .blame(Blame::Unclear));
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
                return Err(Unusable::new(reason, "put the plugin's code in src/lib.rs")
                    .blame(Blame::Unclear));
            }
            let plain = Plain::of(&ours, sources.files.contains_key(Path::new("build.rs")));
            if kind == LibraryKind::Module {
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
        let mut sources = Self::default();
        (sources.files, sources.plain) =
            (files.map(|(path, text)| (path.into(), text.into())).into(), plain);
        sources
    }

    fn reads_cargos_variables(&self) -> bool {
        let code = self.files.iter().filter(|(path, _)| path.extension() == Some("rs".as_ref()));
        code.into_iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains("\"CARGO"))
    }
}
