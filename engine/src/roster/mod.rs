//! A course system's list of students, and the file of marks that the same system imports.

mod canvas;
mod moodle;
mod sheet;
#[cfg(test)]
mod tests;
mod upload;

use anyhow::Result;
use notice::problem::Problem;
use notice::text::{self, NotText, printable, quoted};
use sheet::{Row, Sheet};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use workshop::System;

/// A gradebook of 10,000 students and 500 assignments is about half of this.
const MOST_BYTES: u64 = 64 << 20;

const EXPORT_AGAIN: &str = "give the CSV file from Canvas's Grades > Export, or from Moodle's \
    \"Download grading worksheet\", with its columns as they came";

/// It holds only the columns that are safe to import.
pub struct Roster {
    system: System,
    headings: Vec<String>,
    /// Canvas's row of maximums.
    preamble: Option<Vec<String>>,
    students: Vec<Student>,
    /// Where the marks go, among `headings`.
    column: usize,
    maximum: f64,
}

struct Student {
    id: String,
    name: String,
    /// What the system has for this assignment already.
    mark: String,
    cells: Vec<String>,
}

impl Roster {
    /// `column` is the heading of the one to fill, which may be left out where it is obvious.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                Problem::new(format!("cannot read {}: {error}", path.display())).help(EXPORT_AGAIN)
            })?;
        Ok(Self::parse(&path.display().to_string(), &bytes, column)?)
    }

    pub fn parse(file: &str, bytes: &[u8], column: Option<&str>) -> Result<Self, Problem> {
        let problem = |cause: &str| Problem::new(format!("the roster {cause}")).at(file);
        if bytes.len() as u64 > MOST_BYTES {
            return Err(problem("is larger than the limit of 64 MiB").help(EXPORT_AGAIN));
        }
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(problem("is a workbook or a zip, and not a text file").help(EXPORT_AGAIN));
        }
        let text = text::decode(bytes)
            .map_err(|error| problem(&error.to_string()).help(NotText::REMEDY))?;
        let roster = if let Some(sheet) = Sheet::find(file, &text, canvas::is_header) {
            canvas::read(&sheet?, column)?
        } else if let Some(sheet) = Sheet::find(file, &text, moodle::is_header) {
            moodle::read(&sheet?, column)?
        } else {
            let cause = "is neither a Canvas gradebook nor a Moodle grading worksheet";
            return Err(problem(cause).help(EXPORT_AGAIN));
        };
        if roster.students.is_empty() {
            return Err(problem("has no students").help(EXPORT_AGAIN));
        }
        Ok(roster)
    }
}

/// The one of `choices` that is `wanted`, or else the only one. `short` gives a heading's other names.
fn choose(
    sheet: &Sheet,
    choices: &[usize],
    wanted: Option<&str>,
    short: fn(&str) -> Vec<&str>,
) -> Result<usize, Problem> {
    let heading = |column: &usize| sheet.header.text(*column);
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let named = |names: fn(&str) -> Vec<&str>| -> Vec<usize> {
        let is_wanted = |name: &str| wanted.is_none_or(|wanted| plain(wanted) == plain(name));
        choices.iter().filter(|it| names(heading(it)).into_iter().any(is_wanted)).copied().collect()
    };
    let whole = named(|heading| vec![heading]);
    let found = if whole.is_empty() { named(short) } else { whole };
    let (cause, choices) = match (&found[..], wanted.map(quoted)) {
        (&[column], _) => return Ok(column),
        (_, None) => ("the roster has several columns that could take the marks".into(), choices),
        ([], Some(name)) => (format!("the roster has no column for marks named {name}"), choices),
        (_, Some(name)) => (format!("the roster has several columns named {name}"), &found[..]),
    };
    let option = |column| text::command_line(["--column", &printable(heading(column))]);
    let options: String = choices.iter().map(|it| format!("\n    {}", option(it))).collect();
    Err(sheet.problem(&sheet.header, cause).help(format!("choose one:{options}")))
}

fn cells_of(row: &Row, columns: &[usize]) -> Vec<String> {
    columns.iter().map(|&column| row.text(column).to_owned()).collect()
}
