//! The files that a hand-in unpacks to: its zips opened, its names safe, and within the limits.

use super::files::{self, Listed};
use super::limits::{self, *};
use super::naming::{copy_of, has_extension, is_copy_of};
use crate::Unusable;
use notice::text::{printable, shorten};
use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Why unpacking stopped.
pub enum Stop {
    Refused(Unusable),
    /// The cache's fault, and not the student's.
    CannotWrite(io::Error),
}

impl From<Unusable> for Stop {
    fn from(why: Unusable) -> Self {
        Self::Refused(why)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::CannotWrite(error)
    }
}

fn is_zip(file: &Listed) -> bool {
    has_extension(file.name(), "zip") && !file.is_link
}

/// Goes by the sizes that are declared, so nothing need be read.
pub fn check(files: &[Listed]) -> Result<(), Unusable> {
    let bytes = |are_zips: bool| {
        let files = files.iter().filter(|file| is_zip(file) == are_zips);
        files.fold(0, |sum: u64, file| sum.saturating_add(file.bytes))
    };
    let is_long = |file: &Listed| {
        file.path().len() > MOST_PATH_BYTES
            || file.steps.iter().any(|it| it.len() > MOST_NAME_BYTES)
    };
    Err(match () {
        () if files.len() > MOST_FILES => limits::too_many_files(),
        () if bytes(false) > MOST_BYTES => limits::too_large(),
        () if bytes(true) > MOST_ZIPPED_BYTES => limits::too_much_zipped(),
        () if files.iter().any(|file| file.steps.len() > MOST_FOLDERS_DEEP + 1) => {
            limits::too_deep()
        }
        () if files.iter().any(is_long) => limits::too_long(),
        () => return Ok(()),
    })
}

pub struct Layout<'a> {
    /// Where a zip within a zip is copied, since it cannot be read in place.
    scratch: &'a Path,
    zips: usize,
    zipped_bytes: u64,
    listing_allowance: u64,
    pub notes: Vec<String>,
}

impl<'a> Layout<'a> {
    pub fn new(scratch: &'a Path) -> Self {
        let listing_allowance = MOST_LISTING_BYTES;
        Self { scratch, zips: 0, zipped_bytes: 0, listing_allowance, notes: Vec::new() }
    }

    pub fn of(&mut self, files: Vec<Listed>) -> Result<Vec<Listed>, Stop> {
        let (links, mut files): (Vec<_>, Vec<_>) =
            self.open_zips(files, 0)?.into_iter().partition(|file| file.is_link);
        self.note("links are left out", &links);
        files.iter_mut().flat_map(|file| &mut file.steps).for_each(|step| *step = safe_name(step));
        check(&files)?;
        Ok(self.without_clashes(files))
    }

    fn note(&mut self, what: &str, files: &[Listed]) {
        let paths: Vec<String> = files.iter().take(10).map(Listed::path).collect();
        if !paths.is_empty() {
            self.notes.push(printable(&format!("{what}: {}", shorten(&paths.join(", "), 200))));
        }
    }

    fn open_zips(&mut self, files: Vec<Listed>, depth: usize) -> Result<Vec<Listed>, Stop> {
        check(&files)?;
        let (mut zips, mut files): (Vec<_>, Vec<_>) = files.into_iter().partition(is_zip);
        let has = |name: &str| files.iter().any(|file| is_copy_of(file.name(), name));
        let has_source = files.iter().any(|file| has_extension(file.name(), "rs"));
        if has("lib.rs") || (has("Cargo.toml") && has_source) {
            self.note("zips beside the code are left out", &zips);
            return Ok(files);
        }
        if !zips.is_empty() && depth >= MOST_ZIPS_DEEP {
            return Err(limits::zipped_too_deep().into());
        }
        zips.sort_by_cached_key(|zip| std::cmp::Reverse(copy_of(&zip.path()).1));
        let mut seen = HashSet::new();
        let (zips, earlier): (Vec<_>, Vec<_>) =
            zips.into_iter().partition(|zip| seen.insert(copy_of(&zip.path()).0));
        self.note("a later copy counts in place of", &earlier);
        for zip in &zips {
            let mut place = zip.steps[..zip.steps.len() - 1].to_vec();
            if zips.len() > 1 {
                place.push(zip.name()[..zip.name().len() - ".zip".len()].to_owned());
            }
            let inner = self.list(zip)?;
            for mut file in self.open_zips(inner, depth + 1)? {
                file.steps.splice(..0, place.iter().cloned());
                files.push(file);
            }
            check(&files)?;
        }
        Ok(files)
    }

    fn list(&mut self, zip: &Listed) -> Result<Vec<Listed>, Stop> {
        self.zips += 1;
        self.zipped_bytes += zip.bytes;
        if self.zips > MOST_ZIPS || self.zipped_bytes > MOST_ZIPPED_BYTES {
            return Err(limits::too_much_zipped().into());
        }
        let file = match zip.on_disk() {
            Some(path) => File::open(path).map_err(|error| zip.unreadable(error))?,
            None => {
                let mut copy = tempfile::tempfile_in(self.scratch)?;
                zip.pour::<Stop>(|bytes| Ok(copy.write_all(bytes)?))?;
                copy
            }
        };
        Ok(files::in_zip(file, &zip.path(), &mut self.listing_allowance)?)
    }

    /// The same files on every system, whether or not it tells capitals from small letters. Small
    /// letters win, as `src/lib.rs` has them, and then the later file. A folder wins over a file.
    fn without_clashes(&mut self, files: Vec<Listed>) -> Vec<Listed> {
        let (mut kept, mut lost) = (BTreeMap::<String, Listed>::new(), Vec::new());
        for file in files {
            let key = file.path().to_lowercase();
            match kept.get(&key) {
                Some(other) if other.steps > file.steps && other.name() != "cargo.toml" => {
                    lost.push(file)
                }
                Some(other) if other.name() == "Cargo.toml" && file.name() != other.name() => {
                    lost.push(file)
                }
                _ => lost.extend(kept.insert(key, file)),
            }
        }
        let is_folder = |key: &&String| {
            let folder = format!("{key}/");
            kept.range(folder.clone()..).next().is_some_and(|(next, _)| next.starts_with(&folder))
        };
        let folders: Vec<String> = kept.keys().filter(is_folder).cloned().collect();
        lost.extend(folders.iter().filter_map(|key| kept.remove(key)));
        self.note("files whose names are taken are left out", &lost);
        kept.into_values().collect()
    }
}

/// A name that every system takes for an ordinary file in the folder that it is joined to.
pub fn safe_name(name: &str) -> String {
    let is_unsafe = |it: char| it.is_control() || r#"<>:"/\|?*"#.contains(it);
    let name = name.trim_end_matches(['.', ' ']).replace(is_unsafe, "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&&*stem)
        || (stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric)));
    if stem.is_empty() || (cfg!(windows) && is_device) { format!("_{name}") } else { name }
}
