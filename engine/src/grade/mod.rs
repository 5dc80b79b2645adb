//! A class's marks, and the files that `engine grade` makes of them.

mod folder;
pub mod gradescope;
mod record;
mod sheet;
mod sources;
mod summary;

pub use folder::Folder;
pub use record::Basis;

use judge::marks::{Assessment, Likeness, Marked, leads};
use record::Changes;
use std::path::PathBuf;
use workshop::{Owner, Submission};

pub struct Marks {
    basis: Basis,
    pub rows: Vec<Row>,
    changes: Changes,
    folder: PathBuf,
}

pub struct Row {
    owner: Owner,
    path: String,
    /// Where its page is, in the folder of feedback.
    page: PathBuf,
    is_late: bool,
    is_fresh: bool,
    pub assessment: Assessment,
}

impl Row {
    pub fn new(submission: Submission, Marked { mut assessment, is_fresh }: Marked) -> Self {
        // It is on the student's page by now, and a class's would fill the memory.
        assessment.lost_game = None;
        let page = crate::feedback::place(&submission);
        assessment.flags.extend(submission.notes);
        Self {
            owner: submission.owner,
            path: submission.label,
            page,
            is_late: submission.late,
            is_fresh,
            assessment,
        }
    }
}

/// A name, with the id that tells two of one name apart.
fn call(id: &str, name: &str) -> String {
    if id == name { name.to_owned() } else { format!("{name} ({id})") }
}

impl Marks {
    /// `known` are the stock plugins and the references, which a submission may be a copy of.
    pub fn new(
        basis: Basis,
        mut rows: Vec<Row>,
        known: &[(String, Likeness)],
        folder: &Folder,
    ) -> Self {
        let known =
            known.iter().map(|(name, likeness)| (format!("the installed {name}"), likeness));
        let class =
            rows.iter().map(|row| (call(&row.owner.id, &row.owner.name), &row.assessment.likeness));
        let leads = leads(&known.chain(class).collect::<Vec<_>>());
        for (row, lead) in rows.iter_mut().rev().zip(leads.into_iter().rev()) {
            row.assessment.flags.extend(lead);
        }
        let changes = folder.earlier.changes(&basis, &rows);
        Self { basis, rows, changes, folder: folder.path.clone() }
    }
}
