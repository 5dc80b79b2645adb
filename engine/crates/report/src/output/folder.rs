//! An `--out` folder, which keeps its own ledger so that it can be moved or copied.

use super::file::{explain, not_ours, replace};
use super::ledger::{Ledger, hash_of};
use notice::Notices;
use notice::problem::Problem;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

const LEDGER: &str = ".written";
/// In place of a hash, for a file from a release that kept no ledger.
const UNKNOWN: &str = "unknown";
/// Where such a file is moved, since someone may have changed it.
const EARLIER: &str = "earlier";

/// Its files are named by their paths in it, with `/` between the steps.
pub struct OutFolder {
    pub path: PathBuf,
    ledger: Ledger,
    pub notices: Notices,
}

impl OutFolder {
    /// It writes nothing.
    pub fn at(path: &Path, notices: Notices) -> Result<Self, Problem> {
        Ok(Self { path: path.to_owned(), ledger: Ledger::read(path.join(LEDGER))?, notices })
    }

    /// Whether the ledger has been started.
    pub fn is_begun(&self) -> bool {
        self.ledger.exists()
    }

    /// Takes over these files and folders from a release that kept no ledger.
    pub fn inherit(&self, names: &[&str]) -> anyhow::Result<()> {
        let entries = names.iter().flat_map(|name| WalkDir::new(self.path.join(name))).flatten();
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let steps = file.path().strip_prefix(&self.path)?.iter().map(|it| it.to_string_lossy());
            let added = self.ledger.add(&steps.collect::<Vec<_>>().join("/"), UNKNOWN);
            added.map_err(|error| explain(&self.path, error.into()))?;
        }
        Ok(())
    }

    /// Refuses now what [`Self::save`] would refuse after the work is done.
    pub fn check(&self, names: &[&str]) -> Result<(), Problem> {
        let is_taken = |name: &&&str| {
            let hash = hash_of(&self.path.join(name)).unwrap_or_default();
            hash.is_some_and(|hash| !self.ledger.has(name, &hash) && !self.is_inherited(name))
        };
        names.iter().find(is_taken).map_or(Ok(()), |name| Err(self.refusal(name)))
    }

    pub fn save<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        replace(&self.path.join(name), write, |old, new| match self.make_way(name, old, new)? {
            true => Ok(()),
            false => Err(self.refusal(name).into()),
        })
    }

    /// For one of many small files. It returns false if the user's own is there, and leaves that.
    pub fn put(&self, name: &str, bytes: &[u8]) -> anyhow::Result<bool> {
        let (path, new) = (self.path.join(name), workshop::hash([bytes]));
        let put = || -> io::Result<bool> {
            let (old, folder) = (hash_of(&path)?, path.parent().unwrap_or(&self.path));
            let is_free = self.make_way(name, old.as_deref(), &new)?;
            if is_free && old.as_ref() != Some(&new) {
                // The next run can make it again, so it need not wait for the disk.
                let draft = self.path.join(format!(".draft-{:?}", std::thread::current().id()));
                fs::create_dir_all(folder)?;
                fs::write(&draft, bytes)?;
                fs::rename(draft, &path)?;
            }
            Ok(is_free)
        };
        put().map_err(|error| explain(&path, error.into()))
    }

    /// Removes what we wrote in `folder`, but for `current` and whatever has been changed.
    pub fn remove_others(&self, folder: &str, current: &HashSet<&str>) {
        let is_stale = |name: &String| {
            // A ledger is only a file, and must not be able to name anything outside.
            name.split('/').next() == Some(folder)
                && !name.contains("../")
                && !current.contains(&**name)
        };
        for name in self.ledger.names().into_iter().filter(is_stale) {
            let path = self.path.join(&name);
            let hash = hash_of(&path).map(|hash| hash.unwrap_or_else(|| workshop::hash([""])));
            if hash.is_ok_and(|hash| self.ledger.has(&name, &hash))
                && fs::remove_file(&path).is_ok()
            {
                // This stops at the first folder that has anything left in it.
                let _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
            }
        }
    }

    /// Whether a file with the hash `new` may take the place of one with the hash `old`.
    fn make_way(&self, name: &str, old: Option<&str>, new: &str) -> io::Result<bool> {
        if old.is_some_and(|old| old != new && !self.ledger.has(name, old)) {
            if !self.is_inherited(name) {
                return Ok(false);
            }
            let aside = self.path.join(EARLIER);
            if !aside.exists() {
                self.notices.note(format_args!(
                    "An earlier release wrote here, so each file that is replaced is first moved to {}.",
                    aside.display()
                ));
            }
            fs::create_dir_all(aside.join(name).parent().unwrap_or(&aside))?;
            fs::rename(self.path.join(name), aside.join(name))?;
        }
        self.ledger.add(name, new).map(|()| true)
    }

    fn is_inherited(&self, name: &str) -> bool {
        self.ledger.has(name, UNKNOWN) && !self.path.join(EARLIER).join(name).exists()
    }

    fn refusal(&self, name: &str) -> Problem {
        not_ours(&self.path.join(name)).help("move it away, or choose another folder with --out")
    }
}
