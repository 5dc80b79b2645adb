//! The output folder. Its folders are drafted aside and its files are saved whole, so a kill loses
//! nothing. `marks.json` goes last: until then, the next run tells of the same changes.

use super::record::Record;
use super::{Marks, sheet, sources};
use crate::report::{Report, save};
use crate::roster::Roster;
use crate::{feedback, stderr};
use judge::marks::Assessment;
use notice::problem::Problem;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use workshop::Submission;

const RECORD: &str = "marks.json";
const SHEET: &str = "marks.csv";
const UPLOAD: &str = "upload.csv";
const FEEDBACK: &str = "feedback";
const FEEDBACK_ZIP: &str = "feedback.zip";
const SOURCES: &str = "sources";
const DRAFTS: &str = ".drafts";
const LOCK: &str = ".marking";
const OURS: [&str; 7] = [RECORD, SHEET, UPLOAD, FEEDBACK, FEEDBACK_ZIP, SOURCES, DRAFTS];

pub struct Folder {
    pub(super) path: PathBuf,
    pub(super) earlier: Record,
    /// No page may show the way to it.
    cache: PathBuf,
    _lock: File,
}

impl Folder {
    /// Refuses a folder in which the files would replace an input, or what no marking wrote.
    pub fn check<'a>(
        path: &Path,
        entrants: &'a PathBuf,
        inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<(), Problem> {
        let refuse =
            |cause: String| Err(Problem::new(cause).help("choose another folder with --out"));
        if is_within(path, entrants) {
            return refuse(format!(
                "{} is inside {}, and would be marked too",
                path.display(),
                entrants.display()
            ));
        }
        let ours = OURS.map(|name| path.join(name));
        if let Some(input) =
            inputs.chain([entrants]).find(|input| ours.iter().any(|it| is_within(input, it)))
        {
            return refuse(format!("{} is an input, and would be written over", input.display()));
        }
        let is_begun = [LOCK, RECORD].iter().any(|name| path.join(name).exists());
        match ours.iter().find(|it| !is_begun && it.exists()) {
            Some(taken) => refuse(format!(
                "{} would be written over, and no marks are stored beside it",
                taken.display()
            )),
            None => Ok(()),
        }
    }

    pub fn open(path: PathBuf, cache: PathBuf) -> Result<Self, Problem> {
        let lock = fs::create_dir_all(&path).and_then(|()| File::create(path.join(LOCK)));
        let lock = lock.map_err(|error| cannot_write(&path, &error))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = format!("another engine is writing marks to {}", path.display());
            return Err(
                Problem::new(cause).help("wait for it, or choose another folder with --out")
            );
        }
        let earlier = read_record(&path.join(RECORD))?;
        remove(&path.join(DRAFTS)).map_err(|error| cannot_write(&path, &error))?;
        Ok(Self { path, earlier, cache, _lock: lock })
    }

    /// Writes one student's page and sources aside, until they are published.
    pub fn draft(&self, submission: &Submission, assessment: &Assessment) -> anyhow::Result<()> {
        let drafts = self.path.join(DRAFTS);
        let (place, page) = (
            drafts.join(FEEDBACK).join(feedback::place(submission)),
            feedback::page(&submission.owner, assessment, &[&submission.folder, &self.cache]),
        );
        let write = || {
            fs::create_dir_all(place.parent().unwrap_or(&drafts))?;
            fs::write(&place, page)?;
            sources::copy(submission, &drafts.join(SOURCES))
        };
        Ok(write().map_err(|error| cannot_write(&self.path, &error))?)
    }

    pub fn publish(&self, marks: &Marks, roster: Option<&Roster>) -> anyhow::Result<()> {
        let (file, drafts) = (|name: &str| self.path.join(name), self.path.join(DRAFTS));
        let swap = || {
            // Old marks must not be uploaded by mistake.
            remove(&file(UPLOAD))?;
            for name in [FEEDBACK, SOURCES] {
                remove(&file(name))?;
                fs::rename(drafts.join(name), file(name))?;
            }
            remove(&drafts)
        };
        swap().map_err(|error| cannot_write(&self.path, &error))?;
        let pages: Vec<PathBuf> = marks.rows.iter().map(|row| row.page.clone()).collect();
        feedback::zip(&file(FEEDBACK), &pages, &file(FEEDBACK_ZIP))?;
        save(&file(SHEET), |out| Ok(sheet::write(&marks.rows, out)?))?;
        if let Some(roster) = roster {
            save(&file(UPLOAD), |out| Ok(out.write_all(&fill(roster, marks))?))?;
        }
        save(&file(RECORD), |out| Ok(out.write_all(marks.document().as_bytes())?))
    }
}

fn fill(roster: &Roster, marks: &Marks) -> Vec<u8> {
    let shares =
        marks.rows.iter().map(|row| (&row.owner, row.assessment.mark() / row.assessment.most()));
    let upload = roster.fill(&shares.collect::<Vec<_>>());
    upload.warnings.iter().for_each(stderr::warning);
    upload.csv
}

fn read_record(path: &Path) -> Result<Record, Problem> {
    if !path.exists() {
        return Ok(Record::default());
    }
    let record =
        fs::read(path).ok().and_then(|bytes| serde_json::from_slice::<Record>(&bytes).ok());
    record.filter(|record| record.format == 1).ok_or_else(|| {
        Problem::new(format!(
            "{} is damaged, or is not this engine's record of marks",
            path.display()
        ))
        .help("move it away, or choose another folder with --out")
    })
}

/// `inner` need not exist yet.
fn is_within(inner: &Path, outer: &Path) -> bool {
    let (Ok(inner), Ok(outer)) = (std::path::absolute(inner), outer.canonicalize()) else {
        return false;
    };
    inner.ancestors().find_map(|it| it.canonicalize().ok()).is_some_and(|it| it.starts_with(outer))
}

fn remove(path: &Path) -> io::Result<()> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

fn cannot_write(folder: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot write to {}: {error}", folder.display())).help(
        "check that you may write there, that the disk has room, and that no file there is open",
    )
}
