//! New lab folders and new plugin crates, made from the embedded files.

use games::game::Role;
use notice::problem::Problem;
use notice::text::quoted;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use workshop::{Found, canonical_name, copy_crate, embedded, lab_top};

macro_rules! from_checkout {
    ($($path:literal),+) => { [$(($path, include_str!(concat!("../../", $path)))),+] };
}

const CONFIGS: &[(&str, &str)] = &from_checkout!(
    "configs/blotto.toml",
    "configs/effects.toml",
    "configs/graded.toml",
    "configs/lab.txt",
    "configs/match.toml",
    "configs/tournament.toml"
);

type Files = Vec<(PathBuf, Vec<u8>)>;

pub fn lab(folder: &Path) -> Result<(), Problem> {
    let mut files: Files = ["army-api/", "armies/", "boards/", "effects/", "rules/"]
        .iter()
        .flat_map(|part| copy(part, &folder.join(part)))
        .collect();
    for (name, source) in [
        ("README.md", include_str!("../templates/lab-readme.md")),
        ("Cargo.toml", include_str!("../templates/lab-workspace.toml")),
        ("Cargo.lock", embedded::file("Cargo.lock")),
    ]
    .iter()
    .chain(CONFIGS)
    {
        files.push((folder.join(name), (*source).into()));
    }
    write_new(&files, "choose a new or empty folder")
}

/// Makes a crate at the lab's top, from a template or as a copy, and returns its path.
pub fn plugin(role: Role, name: &str, original: Option<&Found>) -> Result<PathBuf, Problem> {
    let is_allowed =
        |character: char| character.is_alphanumeric() || character == '-' || character == '_';
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
        let help = "start with a letter, and use only letters, digits and hyphens, as in my-army";
        return Err(Problem::new(format!("{} cannot be a plugin's name", quoted(name))).help(help));
    }
    if canonical_name(name) == "army-api" {
        return Err(Problem::new("army-api is the name of the crate that plugins depend on")
            .help("choose another name"));
    }
    let (shelf, template) = match role {
        Role::Army => ("armies", include_str!("../templates/army.rs")),
        Role::Board => ("boards", include_str!("../templates/board.rs")),
        Role::Bot => ("armies", include_str!("../templates/bot.rs")),
        Role::Effects => ("effects", include_str!("../templates/effects.rs")),
        Role::Rule => ("rules", include_str!("../templates/rule.rs")),
    };
    let top = lab_top::find();
    let folder = top.join(shelf).join(name);
    let mut files: Files = match original {
        Some(original) => copy_crate(original, name, &top)?,
        None => {
            let manifest = embedded::file("armies/red-heap/Cargo.toml").replace("red-heap", name);
            vec![("Cargo.toml".into(), manifest.into()), ("src/lib.rs".into(), template.into())]
        }
    };
    files.iter_mut().for_each(|(path, _)| *path = folder.join(&path));
    // The engine needs no copy, but `cargo test` and an editor do.
    if !top.join("army-api").exists() {
        files.extend(copy("army-api/", &top.join("army-api")));
    }
    write_new(&files, "choose another name").map(|()| folder)
}

fn copy(prefix: &str, folder: &Path) -> Files {
    embedded::under(prefix).map(|(path, text)| (folder.join(path), text.into())).collect()
}

/// Writes nothing at all if any of the files is there already.
fn write_new(files: &Files, remedy: &str) -> Result<(), Problem> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Problem::new(format!(
            "{} already exists, so nothing was written",
            path.display()
        ))
        .help(remedy));
    }
    files.iter().try_for_each(|(path, bytes)| {
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
            File::create_new(path)?.write_all(bytes)
        };
        write().map_err(|error| {
            Problem::new(format!("cannot write {}: {error}", path.display()))
                .help("work in a folder that you may write to")
        })
    })
}
