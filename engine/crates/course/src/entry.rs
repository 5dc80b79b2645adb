//! Files and folders, which look the same whether they are on the disk or in an archive.

use crate::archive::{self, Packed};
use crate::limits::{MOST_FILES, Unreadable};
use notice::text::spelled;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use walkdir::WalkDir;

/// Whether a path in a hand-in is what a build left behind.
pub type IsBuilt = fn(&[String]) -> bool;

/// One file.
#[derive(Clone)]
pub struct Listed {
    /// Never empty, and no step is `..` or has a separator in it.
    pub steps: Vec<String>,
    /// As it is declared.
    pub bytes: u64,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    Disk(PathBuf),
    Packed(Packed),
    Link,
}

/// A file or a folder of a download.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// Where it is, for people: `submissions.zip/doejane_123_456_lib.rs`.
    pub label: String,
    pub is_folder: bool,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Disk(PathBuf),
    /// By their paths in the folder, or one file by its name.
    Packed(Vec<Listed>),
}

/// As `unzip` does, this drops a root, a drive and each `..`, which honest archives have too.
pub fn steps_of(path: &str) -> Vec<String> {
    let steps = path.split(['/', '\\']).filter(|step| !["", ".", ".."].contains(step));
    steps.skip_while(|step| step.len() == 2 && step.ends_with(':')).map(String::from).collect()
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

impl Listed {
    pub fn name(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    pub fn path(&self) -> String {
        self.steps.join("/")
    }

    pub fn is_archive(&self) -> bool {
        archive::is_archive(self.name()) && !matches!(self.source, Source::Link)
    }

    /// More than was declared is never read.
    pub fn copy_to(&self, out: &mut dyn Write) -> Result<(), Unreadable> {
        let mut copy =
            |from: &mut dyn Read| io::copy(&mut from.take(self.bytes.saturating_add(1)), out);
        let copied = match &self.source {
            Source::Disk(path) => {
                File::open(path).and_then(|mut it| copy(&mut it)).map_err(Unreadable::on_disk)
            }
            Source::Packed(packed) => packed
                .read(self.bytes, &mut copy)
                .map_err(|it| Unreadable::damaged(&self.path(), it)),
            Source::Link => Ok(0),
        };
        match copied? > self.bytes {
            true => Err(Unreadable::damaged(&self.path(), "it is larger than it claims to be")),
            false => Ok(()),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes).map(|()| bytes)
    }
}

impl Entry {
    pub fn on_disk(path: &Path) -> Self {
        // `.` and `..` have no name of their own.
        let real = path.canonicalize().unwrap_or_default();
        let name = spelled(path.file_name().or(real.file_name()).unwrap_or_default());
        let content = Content::Disk(path.to_owned());
        Self { name, label: spelled(path.as_os_str()), is_folder: path.is_dir(), content }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Content::Disk(path) = &self.content { Some(path) } else { None }
    }

    pub fn is_archive(&self) -> bool {
        !self.is_folder && archive::is_archive(&self.name)
    }

    /// What is directly in a folder or an archive, by name.
    pub fn children(&self, limits: archive::Limits) -> Result<Vec<Self>, Unreadable> {
        let files = match &self.content {
            _ if !self.is_folder => archive::list(&self.files(|_| false)?[0], limits, |_| false)?,
            Content::Packed(files) => files.clone(),
            Content::Disk(path) => {
                let paths =
                    fs::read_dir(path).and_then(|all| all.map(|it| Ok(it?.path())).collect());
                let mut paths: Vec<PathBuf> = paths.map_err(Unreadable::on_disk)?;
                paths.sort();
                return Ok(paths.iter().map(|path| Self::on_disk(path)).collect());
            }
        };
        let mut tops: BTreeMap<(String, bool), Vec<Listed>> = BTreeMap::new();
        for mut file in files {
            let is_folder = file.steps.len() > 1;
            let top = if is_folder { file.steps.remove(0) } else { file.steps[0].clone() };
            tops.entry((top, is_folder)).or_default().push(file);
        }
        let child = |((name, is_folder), files)| {
            let label = format!("{}{MAIN_SEPARATOR}{name}", self.label);
            Self { name, label, is_folder, content: Content::Packed(files) }
        };
        Ok(tops.into_iter().map(child).collect())
    }

    /// A folder's files by their paths in it, without what tools leave about; or one file by its name.
    pub fn files(&self, is_built: IsBuilt) -> Result<Vec<Listed>, Unreadable> {
        let is_wanted =
            |steps: &[String]| !steps.iter().any(|it| is_hidden(it)) && !is_built(steps);
        let path = match &self.content {
            Content::Packed(files) => {
                return Ok(files
                    .iter()
                    .filter(|it| !self.is_folder || is_wanted(&it.steps))
                    .cloned()
                    .collect());
            }
            Content::Disk(path) if self.is_folder => path,
            Content::Disk(path) => {
                let bytes = path.metadata().map_err(Unreadable::on_disk)?.len();
                let source = if path.is_file() { Source::Disk(path.clone()) } else { Source::Link };
                return Ok(vec![Listed { steps: vec![self.name.clone()], bytes, source }]);
            }
        };
        let steps =
            |inner: &Path| steps_of(&inner.strip_prefix(path).unwrap_or(inner).to_string_lossy());
        let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for entry in entries.filter_entry(|entry| is_wanted(&steps(entry.path()))) {
            let (metadata, entry) =
                entry.and_then(|it| Ok((it.metadata()?, it))).map_err(Unreadable::on_disk)?;
            let steps = steps(entry.path());
            if !(metadata.is_dir() || steps.is_empty()) {
                let source =
                    if metadata.is_file() { Source::Disk(entry.into_path()) } else { Source::Link };
                files.push(Listed { steps, bytes: metadata.len(), source });
            }
            if files.len() > MOST_FILES {
                break;
            }
        }
        Ok(files)
    }
}
