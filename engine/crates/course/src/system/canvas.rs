//! Canvas. Its download has only the last attempt, and its gradebook imports every cell of a file.

use super::{CourseSystem, Named, PAGE, System, id};
use crate::archive;
use crate::entry::Entry;
use crate::file_name::{file_name, has_extension};
use crate::hand_in::{Feedback, HandIn};
use crate::roster::{Roster, Student, choose};
use crate::spreadsheet::{CsvFile, Row, Sheet, number};
use notice::problem::Problem;
use notice::text::quoted;
use std::collections::{HashMap, HashSet};

const MAXIMUMS: &str = "Points Possible";
const KEYS: [&str; 4] = ["ID", "SIS User ID", "SIS Login ID", "Integration ID"];

pub struct Canvas;

impl CourseSystem for Canvas {
    fn read_name(&self, entry: &str) -> Option<Named> {
        parse(entry).map(|(named, _)| named)
    }

    /// `ada_2026_10_lab.zip` beside `bo_2026_11_lab.zip` only look like Canvas's, where an id has one name.
    fn confirm(&self, _: &[Entry], named: &mut [Option<Named>]) {
        let mut names: HashMap<String, HashSet<String>> = HashMap::new();
        for Named { owner, .. } in named.iter().flatten() {
            names.entry(owner.id.clone()).or_default().insert(owner.name.clone());
        }
        named.iter_mut().for_each(|it| drop(it.take_if(|it| names[&it.owner.id].len() > 1)));
    }

    fn read_roster(&self, file: &CsvFile, column: Option<&str>) -> Option<Result<Roster, Problem>> {
        Some(
            file.sheet(|row, _| id_column(row).is_some())?
                .and_then(|sheet| gradebook(&sheet, column)),
        )
    }

    /// An anonymous id may look like anyone's.
    fn find(&self, hand_in: &HandIn, roster: &Roster) -> Vec<usize> {
        roster
            .with_id(&hand_in.owner.id)
            .filter(|_| hand_in.owner.name != "anon")
            .into_iter()
            .collect()
    }

    fn page_name(&self, hand_in: &HandIn) -> String {
        file_name(&format!("{}_{PAGE}", prefix(&hand_in.uploads[0].0.name)))
    }

    /// The student gets it under the name of their own upload, so it must open as one of those.
    fn feedback_file(&self, hand_in: &HandIn, feedback: &Feedback) -> Option<(String, Vec<u8>)> {
        let files =
            hand_in.uploads.iter().filter_map(|(entry, named)| Some((entry, named.file.as_ref()?)));
        let page = |(entry, file): (&Entry, &String)| {
            let html =
                has_extension(file, &["html", "htm"]).then(|| feedback.html.clone().into_bytes());
            Some((
                entry.name.clone(),
                file.clone(),
                html.or_else(|| archive::holding(file, PAGE, feedback.html.as_bytes()))?,
            ))
        };
        let text = || {
            let (entry, file) =
                files.clone().min_by_key(|(_, file)| has_extension(file, &["pdf", "docx"]))?;
            Some((entry.name.clone(), file.clone(), feedback.text.clone().into_bytes()))
        };
        let (entry, file, bytes) = files.clone().find_map(page).or_else(text)?;
        Some((file_name(&format!("{}_{file}", prefix(&entry))), bytes))
    }
}

/// An upload's name up to its ids. Canvas takes the first two numbers for those, so none may come before.
fn prefix(entry: &str) -> String {
    let (named, user_at) = parse(entry).expect("it was read before");
    let words: Vec<&str> = entry.split('_').collect();
    let spell = |word: &&str| {
        if word.bytes().all(|it| it.is_ascii_digit()) {
            format!("n{word}")
        } else {
            word.to_string()
        }
    };
    let ids = &words[user_at..=user_at + usize::from(named.file.is_some())];
    words[..user_at]
        .iter()
        .map(spell)
        .chain(ids.iter().map(|it| it.to_string()))
        .collect::<Vec<_>>()
        .join("_")
}

/// `NAME_[LATE_]USER_` or `[LATE_]anon_ID_`, and then `FILE_name`, `text.html` or `link.html`.
/// It also says which word is the user's id.
fn parse(entry: &str) -> Option<(Named, usize)> {
    let words: Vec<&str> = entry.split('_').collect();
    let with_user_at = |at: usize, name: &str, is_late: bool| {
        let file = match &words[at + 1..] {
            ["text.html" | "link.html"] => None,
            [number, file @ ..] if !file.is_empty() => Some(id(number).map(|_| file.join("_"))?),
            _ => return None,
        };
        let upload = words.get(at + 1).and_then(|word| id(word));
        Some((Named { is_late, upload, ..Named::new(words[at], name, file.as_deref()) }, at))
    };
    let anonymous = match words[..] {
        ["LATE", "anon", _, ..] => with_user_at(2, "anon", true),
        ["anon", user, ..] if user != "LATE" => with_user_at(1, "anon", false),
        _ => None,
    };
    let after_late = words.iter().position(|word| *word == "LATE").map(|at| at + 1);
    let reading = |at: usize| {
        id(words.get(at)?)?;
        let is_late = Some(at) == after_late;
        let name = words[..at - usize::from(is_late)].join("_");
        let is_canvas = |it: char| !it.is_ascii() || matches!(it, 'a'..='z' | '0'..='9' | '_');
        let has_ids =
            || words[..at].windows(2).skip(1).any(|it| it.iter().all(|it| id(it).is_some()));
        (name.chars().all(is_canvas) && !has_ids()).then(|| with_user_at(at, &name, is_late))?
    };
    // A name may end in a small number, as `team_7` does, and so may a file's begin with one. A
    // user's id and a file's are the longer. `LATE` is the surest sign of where the name ends.
    let by_length = || {
        (1..words.len()).filter_map(reading).min_by_key(|(_, at)| {
            std::cmp::Reverse(
                words[*at..]
                    .iter()
                    .take(2)
                    .filter(|it| id(it).is_some())
                    .map(|it| it.len())
                    .sum::<usize>(),
            )
        })
    };
    anonymous.or_else(|| after_late.and_then(reading)).or_else(by_length)
}

/// The student's name is in the columns before it.
fn id_column(header: &Row) -> Option<usize> {
    let starts = |headings: &[&str]| {
        (0..).zip(headings).all(|(at, heading)| header.text(at).eq_ignore_ascii_case(heading))
    };
    let forms = [&["Student", "ID"][..], &["LastName", "FirstName", "ID"]];
    forms.into_iter().find(|form| starts(form)).map(|form| form.len() - 1)
}

fn gradebook(sheet: &Sheet, wanted: Option<&str>) -> Result<Roster, Problem> {
    let header = &sheet.header;
    let id = id_column(header).expect("the header was found by it");
    let section = header.position("Section").ok_or_else(|| {
        sheet.problem(header, "the gradebook has no \"Section\" column, which Canvas needs")
    })?;
    let maximums = sheet.rows.iter().find(|row| is_maximums(row, id)).ok_or_else(|| {
        sheet.problem(header, format!("the gradebook has no {MAXIMUMS:?} row to scale marks by"))
    })?;
    let is_assignment = |column: &usize| !title_and_id(header.text(*column)).is_empty();
    let assignments: Vec<usize> = (0..header.width()).filter(is_assignment).collect();
    if assignments.is_empty() {
        return Err(sheet
            .problem(header, "the gradebook has no assignment, headed like \"Lab 3 (1234)\"")
            .help("publish the assignment in Canvas, and export the gradebook again"));
    }
    let column = choose(sheet, &assignments, wanted, title_and_id)?;
    let maximum = number(maximums.text(column)).filter(|&it| it > 0.0).ok_or_else(|| {
        let (name, points) = (quoted(header.text(column)), quoted(maximums.text(column)));
        sheet
            .problem(maximums, format!("{name} is out of {points}, so no mark can be scaled to it"))
            .help("give the assignment its points in Canvas, and export the gradebook again")
    })?;
    let kept: Vec<usize> = (0..=section).filter(|it| !is_assignment(it)).chain([column]).collect();
    let mut roster = Roster::new(System::Canvas, sheet, kept, column, maximum);
    let mut preamble = vec![String::new(); roster.headings.len()];
    (preamble[0], preamble[roster.column]) = (format!("    {MAXIMUMS}"), maximum.to_string());
    roster.preamble = Some(preamble);
    // The row that says "Manual Posting" has neither a name nor an id.
    let is_student = |row: &&Row| {
        let is_posting = row.text(id).is_empty() && row.text(0) == "Manual Posting";
        (0..=id).any(|column| !row.text(column).is_empty()) && !is_maximums(row, id) && !is_posting
    };
    for row in sheet.rows.iter().filter(is_student) {
        let digits = whole_number(row.text(id)).ok_or_else(|| {
            sheet.problem(row, format!("{} is not a Canvas ID", quoted(row.text(id))))
        })?;
        if ["complete", "incomplete"].contains(&&*row.text(column).to_lowercase()) {
            let cause = format!(
                "{} is marked complete or incomplete, so it cannot take a number",
                quoted(header.text(column))
            );
            return Err(sheet
                .problem(row, cause)
                .help("display its grade as points in Canvas, and export the gradebook again"));
        }
        let name = (0..id).map(|column| row.text(column)).collect::<Vec<_>>().join(", ");
        let student = Student {
            is_excused: row.text(column).eq_ignore_ascii_case("EX"),
            ..Student::new(digits, &name)
        };
        roster.add(sheet, row, student, &KEYS)?.cells[id] = digits.to_owned();
    }
    Ok(roster)
}

fn is_maximums(row: &Row, id: usize) -> bool {
    row.text(id).is_empty() && (0..id).any(|it| row.text(it).eq_ignore_ascii_case(MAXIMUMS))
}

/// The two parts of `Title (id)`, or nothing for any other heading.
fn title_and_id(heading: &str) -> Vec<&str> {
    let parts = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let parts = parts.filter(|(_, id)| whole_number(id).is_some());
    parts.map_or(Vec::new(), |(title, id)| vec![title, id])
}

/// A spreadsheet may have given it decimals.
fn whole_number(cell: &str) -> Option<&str> {
    let (digits, decimals) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_whole && ["", "0", "00"].contains(&decimals)).then_some(digits)
}
