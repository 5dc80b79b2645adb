//! The real `make`, `cc` and Valgrind, and what a confined command needs of the system.

use notice::problem::Problem;
use std::path::{Path, PathBuf};
use std::process::Command;

const INSTALL: &str = "on Debian or Ubuntu, run `apt install make gcc valgrind`; on Fedora, `dnf install make gcc valgrind`";
/// Of each folder that tools are installed under.
const INNER: [&str; 8] =
    ["bin", "sbin", "lib", "lib64", "libexec", "include", "share", "x86_64-conda-linux-gnu"];

pub struct Tools {
    pub make: String,
    pub cc: String,
    pub valgrind: String,
    /// The first line of what each says of itself.
    pub versions: Vec<String>,
    pub readable: Vec<PathBuf>,
    /// For `PATH`.
    pub folders: String,
    pub is_confined: bool,
}

impl Tools {
    pub fn find(is_confined: bool) -> Result<Self, Problem> {
        let find = |name: &str| {
            let missing = || {
                Problem::new(format!("the assignment is marked with {name}, and it was not found"))
                    .help(INSTALL)
            };
            let path = which::which(name).map_err(|_| missing())?;
            let said = Command::new(&path).arg("--version").output().map_err(|_| missing())?.stdout;
            Ok::<_, Problem>((
                path,
                String::from_utf8_lossy(&said).lines().next().unwrap_or_default().to_owned(),
            ))
        };
        let all = [find("make")?, find("cc")?, find("valgrind")?];
        let prefixes = all
            .iter()
            .flat_map(|(path, _)| Some(path.canonicalize().ok()?.parent()?.parent()?.to_owned()));
        let prefixes: Vec<PathBuf> = prefixes.chain(["/usr", "/"].map(PathBuf::from)).collect();
        let inner = prefixes.iter().flat_map(|prefix| INNER.map(|it| prefix.join(it)));
        let folders: Vec<String> =
            prefixes.iter().map(|it| it.join("bin").display().to_string()).collect();
        let [make, cc, valgrind] = all.each_ref().map(|(path, _)| path.display().to_string());
        Ok(Self {
            make,
            cc,
            valgrind,
            versions: all.into_iter().map(|it| it.1).collect(),
            readable: inner
                .chain(["/etc/ld.so.cache", "/nix/store"].map(|it| Path::new(it).to_owned()))
                .collect(),
            folders: folders.join(":"),
            is_confined,
        })
    }
}
