//! The files of a folder or a zip as one kind of list, with tame paths and without litter.

use super::limits::{self, MOST_FILES};
use super::naming::has_extension;
use crate::Unusable;
use crate::find::found::{CARGOS_MARKS, SOURCES_MARKS, is_litter};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;
use zip::result::ZipError;

#[derive(Clone)]
pub struct Listed {
    /// Never empty, and no step is `..` or has a separator in it.
    pub steps: Vec<String>,
    /// As it is declared.
    pub bytes: u64,
    pub is_link: bool,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Disk(PathBuf),
    Zip(Rc<RefCell<ZipArchive<Metered>>>, usize),
}

impl Listed {
    pub fn name(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    pub fn path(&self) -> String {
        self.steps.join("/")
    }

    /// Gives `sink` the contents, piece by piece. More than was declared is never read.
    pub fn pour<E: From<Unusable>>(
        &self,
        sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        match &self.source {
            Source::Disk(path) => self.pour_from(
                File::open(path).map_err(|error| self.unreadable(error))?,
                self.bytes,
                sink,
            ),
            Source::Zip(zip, index) => {
                let mut zip = zip.borrow_mut();
                let file = zip.by_index(*index).map_err(|error| match error {
                    ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                        self.unreadable("it has a password")
                    }
                    error => self.unreadable(error),
                })?;
                self.pour_from(file, self.bytes, sink)
            }
        }
    }

    /// Like [`Self::pour`], but without inflating: enough to tell whether it has changed.
    pub fn pour_stored(&self, mut sink: impl FnMut(&[u8])) -> Result<(), Unusable> {
        let mut sink = |bytes: &[u8]| {
            sink(bytes);
            Ok(())
        };
        let Source::Zip(zip, index) = &self.source else { return self.pour(sink) };
        let mut zip = zip.borrow_mut();
        let file = zip.by_index_raw(*index).map_err(|error| self.unreadable(error))?;
        sink(format!("{} {} {}", file.crc32(), file.compression(), file.encrypted()).as_bytes())?;
        // No method of compression makes a file so much larger.
        self.pour_from(file, 2 * self.bytes + 1024, sink)
    }

    fn pour_from<E: From<Unusable>>(
        &self,
        mut reader: impl Read,
        mut left: u64,
        mut sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut buffer = [0; 32 << 10];
        loop {
            let count = match reader.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(self.unreadable(error).into()),
            };
            left = (left.checked_sub(count as u64))
                .ok_or_else(|| self.unreadable("it is larger than it claims to be"))?;
            sink(&buffer[..count])?;
        }
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.source {
            Source::Disk(path) => Some(path),
            Source::Zip(..) => None,
        }
    }

    pub fn unreadable(&self, cause: impl std::fmt::Display) -> Unusable {
        limits::unreadable(&self.path(), cause)
    }
}

/// As `unzip` does, this drops a root, a drive and each `..`, which honest zips have too.
fn steps_of(name: &str) -> Vec<String> {
    let steps = name.split(['/', '\\']).filter(|step| !["", ".", ".."].contains(step));
    let is_drive = |step: &&str| step.len() == 2 && step.ends_with(':');
    steps.skip_while(is_drive).map(String::from).collect()
}

fn walk(path: &Path, deepest: usize) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let entries = WalkDir::new(path).max_depth(deepest).sort_by_file_name().into_iter();
    entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.path()))
}

pub fn has_source_or_zip(path: &Path) -> bool {
    walk(path, 5).flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy();
        (has_extension(&name, "rs") || has_extension(&name, "zip")) && entry.path().is_file()
    })
}

/// A folder's files by their paths in it, or one file by its name.
pub fn on_disk(path: &Path) -> Result<Vec<Listed>, Unusable> {
    let unreadable = |error: &dyn std::error::Error| {
        Unusable::new(format!("cannot be read: {error}"), "check its permissions")
    };
    let mut files = Vec::new();
    for entry in walk(path, usize::MAX) {
        let entry = entry.map_err(|error| unreadable(&error))?;
        let (metadata, name) = match entry.depth() {
            0 => (path.metadata(), Path::new(entry.file_name())),
            _ => (entry.path().symlink_metadata(), entry.path().strip_prefix(path).unwrap_or(path)),
        };
        let metadata = metadata.map_err(|error| unreadable(&error))?;
        let steps = steps_of(&name.to_string_lossy());
        if (metadata.is_file() || metadata.is_symlink()) && !steps.is_empty() {
            let (bytes, is_link) = (metadata.len(), metadata.is_symlink());
            files.push(Listed { steps, bytes, is_link, source: Source::Disk(entry.into_path()) });
        }
        if files.len() > MOST_FILES {
            return Err(limits::too_many_files());
        }
    }
    Ok(files)
}

/// A zip's files. Reading the list of them is taken from `allowance`, in bytes.
pub fn in_zip(file: File, name: &str, allowance: &mut u64) -> Result<Vec<Listed>, Unusable> {
    let left = Rc::new(Cell::new(*allowance));
    let zip = ZipArchive::new(Metered { file: BufReader::new(file), left: left.clone() });
    *allowance = left.replace(u64::MAX);
    let zip = Rc::new(RefCell::new(zip.map_err(|error| match *allowance {
        0 => limits::too_long_a_listing(),
        _ => limits::unreadable(name, format_args!("it is damaged, or is no zip ({error})")),
    })?));
    let (listing, mut files) = (zip.borrow().metadata(), Vec::new());
    for index in 0..listing.len() {
        let entry = listing.entry(index).map_err(|error| limits::unreadable(name, error))?;
        // It is UTF-8 if it can be, and else CP437, as from Windows.
        let path = entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
        let steps = steps_of(&path);
        let is_hidden = steps.iter().any(|step| step.starts_with('.') || step == "__MACOSX");
        if !(is_hidden || steps.is_empty() || path.ends_with(['/', '\\'])) {
            let source = Source::Zip(zip.clone(), index);
            files.push(Listed { steps, bytes: entry.size(), is_link: entry.is_symlink(), source });
        }
    }
    Ok(without_cargos_output(files))
}

/// What `is_litter` asks of a folder named `target`, asked of a list.
fn without_cargos_output(files: Vec<Listed>) -> Vec<Listed> {
    fn targets(file: &Listed) -> impl Iterator<Item = &[String]> {
        let folders = 0..file.steps.len().min(limits::MOST_FOLDERS_DEEP) - 1;
        folders.filter(|&at| file.steps[at] == "target").map(|at| &file.steps[..=at])
    }
    let (mut crates, mut outputs, mut sources) = (HashSet::new(), HashSet::new(), HashSet::new());
    for file in &files {
        if file.name() == "Cargo.toml" {
            crates.insert(&file.steps[..file.steps.len() - 1]);
        }
        for target in targets(file) {
            let child = file.steps[target.len()].as_str();
            outputs.extend(CARGOS_MARKS.contains(&child).then_some(target));
            sources.extend(SOURCES_MARKS.contains(&child).then_some(target));
        }
    }
    let is_output = |target: &[String]| {
        (outputs.contains(target) || crates.contains(&target[..target.len() - 1]))
            && !sources.contains(target)
    };
    let are_kept: Vec<bool> = files.iter().map(|file| !targets(file).any(is_output)).collect();
    files.into_iter().zip(are_kept).filter_map(|(file, is_kept)| is_kept.then_some(file)).collect()
}

/// A file that ends once so many bytes have been read from it.
struct Metered {
    file: BufReader<File>,
    left: Rc<Cell<u64>>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.file).take(self.left.get()).read(buffer)?;
        self.left.set(self.left.get() - count as u64);
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
