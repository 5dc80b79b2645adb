//! A class's marks, and the files that `engine grade` makes of them.

mod feedback;
mod feedback_text;
mod folder;
pub mod gradescope;
mod grading;
mod marks_csv;
mod memory;
mod one_hand_in;
mod people;
mod record;
mod summary;

pub use folder::MarksFolder;
pub use grading::Grading;

use course::{Owner, called};
use marking::{Assessment, Basis, Mark};
use notice::problem::Problem;
use record::Changes;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Marks {
    basis: Basis,
    safeguard: Option<&'static str>,
    pub rows: Vec<Row>,
    changes: Changes,
    folder: PathBuf,
}

/// One student's.
pub struct Row {
    owner: Owner,
    group: Option<String>,
    /// Where their hand-in is.
    path: String,
    is_late: bool,
    pub assessment: Assessment,
    mark: Mark,
    /// A hash of what was handed in.
    fingerprint: String,
    /// Their page and their sources, each with whether the engine's own is there.
    files: Vec<(String, bool)>,
}

impl Row {
    fn who(&self) -> String {
        called(&self.owner.name, &self.owner.id)
    }
}

/// A JSON file of an earlier run's, if there is one.
fn read_own<T: Default + DeserializeOwned>(
    path: &Path,
    is_known: fn(&T) -> bool,
) -> Result<T, Problem> {
    if !path.exists() {
        return Ok(T::default());
    }
    let read = fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    read.filter(is_known).ok_or_else(|| {
        Problem::new(format!(
            "{} is damaged, or is not this engine's record of marks",
            path.display()
        ))
        .help("move it away, or choose another folder with --out")
    })
}
