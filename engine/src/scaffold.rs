//! New lab folders and new plugin crates, made from the embedded files.

use notice::problem::Problem;
use notice::text::quoted;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use workshop::{canonical_name, embedded};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Template {
    Army,
    Board,
}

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

type Files = Vec<(PathBuf, String)>;

pub fn lab(folder: &Path) -> Result<(), Problem> {
    let mut files: Files = ["army-api/", "armies/", "boards/", "effects/"]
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
        files.push((folder.join(name), (*source).to_owned()));
    }
    write_new(&files, "choose a new or empty folder")
}

/// Makes a crate under the working folder, and returns its path.
pub fn plugin(template: Template, name: &str) -> Result<PathBuf, Problem> {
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
    let working = std::env::current_dir().unwrap_or_default();
    if let Some(lab) = working
        .ancestors()
        .find(|folder| folder.join("army-api").is_dir())
        .filter(|lab| *lab != working)
    {
        return Err(Problem::new("this is a folder inside a lab, so nothing was written")
            .help(format!("run it in {}", lab.display())));
    }
    let (folder, source) = match template {
        Template::Army => (Path::new("armies").join(name), include_str!("../templates/army.rs")),
        Template::Board => (Path::new("boards").join(name), include_str!("../templates/board.rs")),
    };
    let manifest = embedded::file("armies/red-heap/Cargo.toml").replace("red-heap", name);
    let mut files =
        vec![(folder.join("Cargo.toml"), manifest), (folder.join("src/lib.rs"), source.to_owned())];
    // The engine needs no copy, but `cargo test` and an editor do.
    if !Path::new("army-api").exists() {
        files.extend(copy("army-api/", Path::new("army-api")));
    }
    write_new(&files, "choose another name").map(|()| folder)
}

fn copy(prefix: &str, folder: &Path) -> Files {
    embedded::under(prefix).map(|(path, text)| (folder.join(path), text.to_owned())).collect()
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
    files.iter().try_for_each(|(path, text)| {
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
            File::create_new(path)?.write_all(text.as_bytes())
        };
        write().map_err(|error| {
            Problem::new(format!("cannot write {}: {error}", path.display()))
                .help("work in a folder that you may write to")
        })
    })
}
