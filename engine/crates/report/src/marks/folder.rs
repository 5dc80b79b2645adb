//! The files of a class's marks. `marks.json` goes last: until then, the next run tells of the same changes.

use super::memory::{self, Memory};
use super::record::Record;
use super::{Marks, Row, marks_csv, read_own};
use crate::{OutFolder, Report};
use course::Roster;
use marking::{Adjustments, Person};
use notice::Notices;
use notice::problem::Problem;
use notice::text::{printable, shorten};
use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const RECORD: &str = "marks.json";
const SHEET: &str = "marks.csv";
const UPLOAD: &str = "upload.csv";
pub const FEEDBACK: &str = "feedback";
const FEEDBACK_ZIP: &str = "feedback.zip";
pub const SOURCES: &str = "sources";
const ADJUSTMENTS: &str = "adjustments.csv";
const LOCK: &str = ".marking";
const OURS: [&str; 6] = [RECORD, SHEET, UPLOAD, FEEDBACK, FEEDBACK_ZIP, SOURCES];
const ELSEWHERE: &str = "choose another folder with --out";

pub struct MarksFolder {
    pub(super) out: OutFolder,
    pub(super) earlier: Record,
    pub(super) memory: Memory,
}

/// Keeps other engines out of the folder, and gathers the pages that go back to students.
pub struct Delivery {
    _lock: File,
    zip: ZipWriter<File>,
}

impl MarksFolder {
    /// In a class's folder it would be taken for one more hand-in.
    pub fn refuse_within(path: &Path, class: &Path) -> Result<(), Problem> {
        if is_within(path, class) {
            let (path, class) = (path.display(), class.display());
            let cause = format!("{path} is inside {class}, and would be marked too");
            return Err(Problem::new(cause).help(ELSEWHERE));
        }
        Ok(())
    }

    /// Refuses a folder in which the files would replace an input, or anything else of the user's.
    pub fn read<'a>(
        path: &Path,
        mut inputs: impl Iterator<Item = &'a PathBuf>,
        has_roster: bool,
        notices: Notices,
    ) -> anyhow::Result<Self> {
        let is_ours = |input: &&PathBuf| OURS.iter().any(|it| is_within(input, &path.join(it)));
        if let Some(input) = inputs.find(is_ours) {
            let cause = format!("{} is an input, and would be written over", input.display());
            return Err(Problem::new(cause).help(ELSEWHERE).into());
        }
        let out = OutFolder::at(path, notices)?;
        let earlier: Record = read_own(&path.join(RECORD), |it: &Record| it.format == 1)?;
        if earlier.format == 1 && !out.is_begun() {
            out.inherit(&OURS)?;
        }
        let by_hand = "move it away, and put any changes of your own in adjustments.csv; or choose another folder with --out";
        let files = [RECORD, SHEET, FEEDBACK_ZIP, UPLOAD];
        out.check(&files[..3 + usize::from(has_roster)])
            .map_err(|problem| problem.help(by_hand))?;
        Ok(Self { memory: Memory::read(&path.join(memory::FILE))?, out, earlier })
    }

    /// The one that is given, or else the first that was used here, which is drawn if none was.
    pub fn seed(&mut self, given: Option<u64>) -> u64 {
        let kept = *self
            .memory
            .seed
            .get_or_insert_with(|| given.unwrap_or_else(games::chance::pick_secret_seed));
        given.unwrap_or(kept)
    }

    pub(super) fn adjustments_file(&self) -> PathBuf {
        self.out.path.join(ADJUSTMENTS)
    }

    /// From here on it is written to. `people` and `by_hand` are for a new `adjustments.csv`.
    pub(super) fn begin(&self, people: &[Person], by_hand: &[&str]) -> anyhow::Result<Delivery> {
        let path = &self.out.path;
        let cannot_write = |error: io::Error| {
            Problem::new(format!("cannot write to {}: {error}", path.display()))
                .help("check that you may write there, and that the disk has room")
        };
        let open = |()| File::options().create(true).append(true).open(path.join(LOCK));
        let lock = fs::create_dir_all(path).and_then(open).map_err(cannot_write)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = format!("another engine is writing marks to {}", path.display());
            return Err(Problem::new(cause)
                .help("wait for it, or choose another folder with --out")
                .into());
        }
        self.save_memory()?;
        if !self.adjustments_file().exists() {
            self.out.save(ADJUSTMENTS, |out| Ok(Adjustments::write_new(people, by_hand, out)?))?;
        }
        // Not every reader takes a zip whose sizes follow its files, and the other kind needs a seek.
        let zip = ZipWriter::new(tempfile::tempfile_in(path).map_err(cannot_write)?);
        Ok(Delivery { _lock: lock, zip })
    }

    fn save_memory(&self) -> anyhow::Result<()> {
        self.out.save(memory::FILE, |out| Ok(out.write_all(&serde_json::to_vec(&self.memory)?)?))
    }

    pub(super) fn publish(
        &mut self,
        marks: &Marks,
        delivery: Delivery,
        roster: Option<&Roster>,
        replace: bool,
    ) -> anyhow::Result<()> {
        let shares: HashMap<_, _> =
            marks.rows.iter().map(|row| (&*row.owner.id, row.mark.share())).collect();
        let upload = roster.map(|roster| roster.fill(&shares, &mut self.memory.uploaded, replace));
        // Before the upload, so that no mark of ours can come back as a stranger's.
        self.save_memory()?;
        match upload {
            Some(upload) => {
                upload.warnings.iter().for_each(|warning| self.out.notices.warning(warning));
                self.out.save(UPLOAD, |out| Ok(out.write_all(&upload.csv)?))?;
            }
            None if self.out.path.join(UPLOAD).exists() => self.out.notices.warning(
                "upload.csv is from an earlier run, and may lack these marks; --roster makes it again",
            ),
            None => {}
        }
        let mut zip = delivery.zip.finish()?;
        zip.rewind()?;
        self.out.save(FEEDBACK_ZIP, |out| Ok(io::copy(&mut zip, out)?))?;
        self.tidy(&marks.rows);
        self.out.save(SHEET, |out| Ok(marks_csv::write(&marks.rows, out)?))?;
        self.out.save(RECORD, |out| Ok(out.write_all(marks.document().as_bytes())?))
    }

    fn tidy(&self, rows: &[Row]) {
        let files = rows.iter().flat_map(|row| &row.files);
        let current = files.clone().map(|(name, _)| name.as_str()).collect();
        [FEEDBACK, SOURCES].iter().for_each(|folder| self.out.remove_others(folder, &current));
        let kept: Vec<&str> =
            files.filter(|(_, is_ours)| !is_ours).map(|(name, _)| &**name).collect();
        if !kept.is_empty() {
            self.out.notices.warning(format_args!(
                "these are not as the engine left them, so they stay as they are, and feedback.zip has its own pages: {}",
                printable(&shorten(&kept.join(", "), 1000))
            ));
        }
    }
}

impl Delivery {
    pub fn add(&mut self, place: &str, page: &[u8]) -> anyhow::Result<()> {
        self.zip.start_file(place, SimpleFileOptions::default().compression_level(Some(1)))?;
        Ok(self.zip.write_all(page)?)
    }
}

/// `inner` need not exist yet.
fn is_within(inner: &Path, outer: &Path) -> bool {
    let (Ok(inner), Ok(outer)) = (std::path::absolute(inner), outer.canonicalize()) else {
        return false;
    };
    inner.ancestors().find_map(|it| it.canonicalize().ok()).is_some_and(|it| it.starts_with(outer))
}
