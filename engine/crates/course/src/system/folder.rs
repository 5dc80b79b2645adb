//! A plain folder, in which each file or folder is one student's and gives them its name.

use super::{CourseSystem, Named};
use crate::class::Coursework;
use crate::entry::Entry;
use crate::file_name::stem;
use crate::roster::Roster;
use crate::spreadsheet::CsvFile;
use notice::problem::Problem;

pub struct Folder;

/// `ada/`, `ada.zip` and `ada.rs` are all Ada's.
pub fn named(entry: &Entry, work: &Coursework) -> Named {
    let name = entry.name.as_str();
    let key = match entry.is_folder {
        true => name.to_owned(),
        false => (work.build_name)(name).unwrap_or_else(|| stem(name).to_owned()),
    };
    Named { key, ..Named::new(name, name, Some(name)) }
}

impl CourseSystem for Folder {
    fn read_name(&self, _: &str) -> Option<Named> {
        None
    }

    fn read_roster(&self, _: &CsvFile, _: Option<&str>) -> Option<Result<Roster, Problem>> {
        None
    }
}
