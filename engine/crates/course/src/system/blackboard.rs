//! Blackboard Learn. Its download has every attempt, each with a receipt.

use super::{CourseSystem, Named, System};
use crate::entry::Entry;
use crate::roster::{Roster, Student, choose};
use crate::spreadsheet::{CsvFile, Row, Sheet, number};
use notice::problem::Problem;
use notice::text::{decode, quoted};
use std::collections::HashMap;

const MIDDLE: &str = "_attempt_";
const TIME: &str = "2026-03-02-09-05-11";
const LARGEST_RECEIPT: u64 = 1 << 20;
/// What an attempt that has no mark yet is exported as.
const UNMARKED: [&str; 2] = ["Needs Grading", "In Progress"];

pub struct Blackboard;

impl CourseSystem for Blackboard {
    /// `TITLE_USERNAME_attempt_TIME`, and then `_FILENAME`, or `.txt` for the receipt.
    fn read_name(&self, entry: &str) -> Option<Named> {
        let (who, time, rest) = parts(entry)?;
        let file = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
        let (_, user) = who.rsplit_once('_')?;
        Some(Named { attempt: time, ..Named::new(user, user, file) })
    }

    /// Both a title and a username can hold underscores. The receipts tell them apart, and failing
    /// those, the title is what all names begin with.
    fn confirm(&self, entries: &[Entry], named: &mut [Option<Named>]) {
        let is_named = |(_, named): &(&Entry, &Option<Named>)| named.is_some();
        let whos: Vec<&str> = entries
            .iter()
            .zip(&*named)
            .filter(is_named)
            .flat_map(|it| parts(&it.0.name))
            .map(|it| it.0)
            .collect();
        let Some(first) = whos.first() else { return };
        let mut titles = first.match_indices('_').map(|(at, _)| &first[..=at]);
        let title =
            titles.rfind(|title| whos.iter().all(|who| who.starts_with(title))).unwrap_or("");
        let (mut students, mut originals) = (HashMap::new(), HashMap::new());
        for (entry, _) in entries
            .iter()
            .zip(&*named)
            .filter(|it| it.1.as_ref().is_some_and(|it| it.file.is_none()))
        {
            let (receipt, who) = (text_of(entry), parts(&entry.name).map_or("", |it| it.0));
            let values = |key: &'static str| {
                receipt.lines().filter_map(move |line| line.trim().strip_prefix(key))
            };
            let student =
                values("Name: ").next().and_then(|it| it.strip_suffix(')')?.rsplit_once(" ("));
            let student = student.filter(|(_, user)| who.ends_with(&format!("_{user}")));
            students.extend(student.map(|(name, user)| (who, (user.to_owned(), name.to_owned()))));
            originals.extend(
                values("Filename: ")
                    .zip(values("Original filename: "))
                    .map(|(a, b)| (a.to_owned(), b.to_owned())),
            );
        }
        for (entry, named) in entries.iter().zip(named) {
            let (Some(known), Some((who, ..))) = (&named, parts(&entry.name)) else { continue };
            let guess = if title.is_empty() { &known.owner.id } else { &who[title.len()..] };
            let (user, name) =
                students.get(who).map_or((guess, guess), |(user, name)| (user, name));
            let file =
                known.file.as_ref().map(|file| originals.get(&entry.name).unwrap_or(file).as_str());
            *named = Some(Named { attempt: known.attempt, ..Named::new(user, name, file) });
        }
    }

    fn read_roster(&self, file: &CsvFile, column: Option<&str>) -> Option<Result<Roster, Problem>> {
        let is_header = |row: &Row, _: Option<&Row>| {
            row.position("Username").is_some()
                && (0..row.width()).any(|it| !title_and_id(row.text(it)).is_empty())
        };
        Some(file.sheet(is_header)?.and_then(|sheet| gradebook(&sheet, column)))
    }
}

/// The title with the username, the time as a number, and the rest.
fn parts(entry: &str) -> Option<(&str, u64, &str)> {
    entry.match_indices(MIDDLE).find_map(|(at, _)| {
        let (time, rest) = entry[at + MIDDLE.len()..].split_at_checked(TIME.len())?;
        let has_shape = time.split('-').map(str::len).eq(TIME.split('-').map(str::len));
        Some((&entry[..at], time.replace('-', "").parse().ok().filter(|_| has_shape)?, rest))
    })
}

fn text_of(receipt: &Entry) -> String {
    let files = receipt.files(|_| false).unwrap_or_default();
    let bytes = files
        .first()
        .filter(|file| file.bytes <= LARGEST_RECEIPT)
        .and_then(|file| file.read().ok());
    decode(&bytes.unwrap_or_default()).unwrap_or_default()
}

/// The first and the last part of `Lab 4 [Total Pts: 100] |664617`, or nothing for any other heading.
fn title_and_id(heading: &str) -> Vec<&str> {
    let parts = heading.rsplit_once('|').filter(|(_, id)| id.parse::<u64>().is_ok());
    parts
        .map_or(Vec::new(), |(start, id)| vec![start.rsplit_once('[').map_or(start, |it| it.0), id])
}

fn gradebook(sheet: &Sheet, wanted: Option<&str>) -> Result<Roster, Problem> {
    let header = &sheet.header;
    // A total is "up to" its points, and takes no marks.
    let takes_marks = |&it: &usize| {
        !title_and_id(header.text(it)).is_empty() && !header.text(it).contains(": up to")
    };
    let column = choose(
        sheet,
        &Vec::from_iter((0..header.width()).filter(takes_marks)),
        wanted,
        title_and_id,
    )?;
    let heading = header.text(column);
    let points =
        heading.rsplit_once('[').and_then(|(_, rest)| rest.split_once(']')?.0.rsplit_once(':'));
    let maximum = points
        .and_then(|(_, points)| number(points.trim_end_matches("Score")))
        .filter(|&it| it > 0.0);
    let maximum = maximum.ok_or_else(|| {
        let cause = format!(
            "{} is not a score out of some points, so no mark can be scaled to it",
            quoted(heading)
        );
        sheet
            .problem(header, cause)
            .help("make Score its primary display in Blackboard, and download it again")
    })?;
    let kept =
        ["Last Name", "First Name", "Username"].into_iter().flat_map(|it| header.position(it));
    let mut roster =
        Roster::new(System::Blackboard, sheet, kept.chain([column]).collect(), column, maximum);
    for row in &sheet.rows {
        let name = ["First Name", "Last Name"].map(|it| sheet.cell(row, it)).join(" ");
        let student = Student::new(sheet.cell(row, "Username"), name.trim());
        let student = roster.add(sheet, row, student, &["Username", "Student ID"])?;
        if UNMARKED.iter().any(|words| student.mark.starts_with(words)) {
            student.mark.clear();
        }
    }
    Ok(roster)
}
