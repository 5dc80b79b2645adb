//! Unpacks a hand-in into the cache, whole or not at all, unless it is there already.

use super::files::{self, Listed};
use super::layout::{self, Layout, Stop, safe_name};
use super::{loose, no_plugin};
use crate::build::scratch::Scratch;
use crate::cache::{self, HAND_INS, cannot_write};
use crate::find::submissions::plugins_in;
use crate::{Cache, Unusable};
use notice::problem::Problem;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Raise this when the same hand-in would unpack differently.
const RULES: &str = "hand-in 1";

/// What came of unpacking. It has the same key as the folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub notes: Vec<String>,
    pub refusal: Option<Unusable>,
    /// It was refused for that alone.
    pub has_no_code: bool,
    checksum: String,
}

pub struct Unpacker<'a> {
    cache: &'a Cache,
    scratch: OnceCell<Result<Scratch, Problem>>,
}

impl<'a> Unpacker<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self { cache, scratch: OnceCell::new() }
    }

    /// A refused hand-in gets a folder too, so that a command can name it and be told why.
    pub fn unpack(
        &self,
        name: &str,
        files: Result<Vec<Listed>, Unusable>,
    ) -> Result<(PathBuf, Record), Problem> {
        let name = safe_name(&name.chars().take(60).collect::<String>());
        let read = files.and_then(|files| {
            layout::check(&files)?;
            Ok((fingerprint(&files)?, files))
        });
        let contents = read.as_ref().map_or_else(|why| &why.reason, |(fingerprint, _)| fingerprint);
        let key = cache::hash([RULES, &name, "/", contents]);
        let parent = self.cache.root.join(HAND_INS);
        let home = parent.join(&key);
        let folder = home.join(&name);
        let is_whole = |record: &Record| checksum(&folder).as_ref() == Some(&record.checksum);
        if let Some(record) = self.cache.recall(&key).filter(is_whole) {
            return Ok((folder, record));
        }

        let scratch = self.scratch.get_or_init(|| Scratch::new(self.cache));
        let scratch = scratch.as_ref().map_err(Problem::clone)?.path();
        let failed = |error| cannot_write(&parent, &error);
        let draft = TempDir::with_prefix_in("", scratch).map_err(failed)?;
        let inner = draft.path().join(&name);
        let filled = read.map_err(Stop::from).and_then(|(_, files)| fill(&inner, files, scratch));
        let mut record = match filled {
            Ok(record) => record,
            Err(Stop::CannotWrite(error)) => return Err(failed(error)),
            Err(Stop::Refused(why)) => {
                let _ = fs::remove_dir_all(&inner);
                Record { refusal: Some(why), ..Record::default() }
            }
        };
        fs::create_dir_all(&inner).and_then(|()| fs::create_dir_all(&parent)).map_err(failed)?;
        record.checksum = checksum(&inner).unwrap_or_default();
        self.cache.remember(&key, &record)?;
        // Another engine may have put the same there, and be building from it.
        if fs::rename(draft.path(), &home).is_err() && !is_whole(&record) {
            let _ = fs::remove_dir_all(&home).or_else(|_| fs::remove_file(&home));
            if let Err(error) = fs::rename(draft.path(), &home)
                && !is_whole(&record)
            {
                return Err(failed(error));
            }
        }
        Ok((folder, record))
    }
}

fn fill(folder: &Path, files: Vec<Listed>, scratch: &Path) -> Result<Record, Stop> {
    let mut layout = Layout::new(scratch);
    let files = layout.of(files)?;
    fs::create_dir_all(folder)?;
    for file in &files {
        let path = folder.join(file.steps.iter().collect::<PathBuf>());
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        let mut copy = made.and_then(|()| File::create(&path)).map_err(|error| {
            // This system takes two of its names for one, or cannot spell one.
            use std::io::ErrorKind::*;
            match error.kind() {
                InvalidFilename | InvalidInput | IsADirectory | NotADirectory | AlreadyExists => {
                    Stop::Refused(file.unreadable(error))
                }
                _ => error.into(),
            }
        })?;
        file.pour::<Stop>(|bytes| Ok(copy.write_all(bytes)?))?;
    }
    let mut notes = layout.notes;
    notes.extend(loose::make_crates(folder)?);
    let has_no_code = plugins_in(folder, None).is_empty();
    let refusal = has_no_code.then(|| match &files[..] {
        [only] if only.steps.len() == 1 => no_plugin(&folder.join(only.name())),
        _ => no_plugin(folder),
    });
    Ok(Record { notes, refusal, has_no_code, ..Record::default() })
}

fn fingerprint(files: &[Listed]) -> Result<String, Unusable> {
    let each = files.iter().map(|file| {
        let mut hasher = Sha256::new();
        hasher.update(format!("{:?} {} {}", file.steps, file.bytes, file.is_link));
        if !file.is_link {
            file.pour_stored(|bytes| hasher.update(bytes))?;
        }
        Ok(hasher.finalize())
    });
    Ok(cache::hash(each.collect::<Result<Vec<_>, Unusable>>()?))
}

fn checksum(folder: &Path) -> Option<String> {
    fingerprint(&files::on_disk(folder).ok()?).ok()
}

/// Why the hand-in that has this folder in the cache was refused, if it was.
pub fn refusal_at(cache: &Cache, folder: &Path) -> Option<Unusable> {
    let home = folder.parent().filter(|home| home.parent() == Some(&cache.root.join(HAND_INS)))?;
    cache.recall::<Record>(home.file_name()?.to_str()?)?.refusal
}
