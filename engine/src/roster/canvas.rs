//! Canvas's gradebook export. It imports every assignment that a file has, so only one is kept.

use super::sheet::{Row, Sheet, number};
use super::{Roster, Student, cells_of, choose};
use notice::problem::Problem;
use notice::text::quoted;
use workshop::System;

const MAXIMUMS: &str = "Points Possible";

pub fn is_header(row: &Row, _: Option<&Row>) -> bool {
    id_column(row).is_some()
}

/// The student's name is in the columns before it.
fn id_column(header: &Row) -> Option<usize> {
    let starts = |headings: &[&str]| {
        (0..).zip(headings).all(|(at, heading)| header.text(at).eq_ignore_ascii_case(heading))
    };
    let forms = [&["Student", "ID"][..], &["LastName", "FirstName", "ID"]];
    forms.into_iter().find(|form| starts(form)).map(|form| form.len() - 1)
}

pub fn read(sheet: &Sheet, wanted: Option<&str>) -> Result<Roster, Problem> {
    let header = &sheet.header;
    let id = id_column(header).expect("the header was found by it");
    let section = header.position("Section").ok_or_else(|| {
        sheet.problem(header, "the gradebook has no \"Section\" column, which Canvas needs")
    })?;
    let is_assignment = |column: &usize| !title_and_id(header.text(*column)).is_empty();
    let assignments: Vec<usize> = (0..header.width()).filter(is_assignment).collect();
    if assignments.is_empty() {
        return Err(sheet
            .problem(header, "the gradebook has no assignment, headed like \"Lab 3 (1234)\"")
            .help("publish the assignment in Canvas, and export the gradebook again"));
    }
    let column = choose(sheet, &assignments, wanted, title_and_id)?;
    let maximums = sheet.rows.iter().find(|row| is_maximums(row, id)).ok_or_else(|| {
        sheet.problem(header, format!("the gradebook has no {MAXIMUMS:?} row to scale marks by"))
    })?;
    let maximum = number(maximums.text(column)).filter(|&it| it > 0.0).ok_or_else(|| {
        let (name, points) = (quoted(header.text(column)), quoted(maximums.text(column)));
        sheet
            .problem(maximums, format!("{name} is out of {points}, so no mark can be scaled to it"))
            .help("give the assignment its points in Canvas, and export the gradebook again")
    })?;

    let kept: Vec<usize> = (0..=section).filter(|it| !is_assignment(it)).chain([column]).collect();
    let last = kept.len() - 1;
    let cells = |row: &Row| {
        let mut cells = cells_of(row, &kept);
        // A blank would wipe a mark that was given by hand, and a decimal comma would be misread.
        cells[last] = number(&cells[last]).map_or(cells[last].clone(), |mark| mark.to_string());
        cells
    };
    let mut students = Vec::new();
    // The row that says "Manual Posting" has neither a name nor an id.
    let is_named = |row: &&Row| (0..=id).any(|column| !row.text(column).is_empty());
    let is_posting = |row: &Row| row.text(id).is_empty() && row.text(0) == "Manual Posting";
    for row in sheet.rows.iter().filter(is_named) {
        if is_maximums(row, id) || is_posting(row) {
            continue;
        }
        let digits = whole_number(row.text(id)).ok_or_else(|| {
            sheet.problem(row, format!("{} is not a Canvas ID", quoted(row.text(id))))
        })?;
        let mut cells = cells(row);
        cells[id] = digits.to_owned();
        let (name, mark) = (cells[..id].join(", "), cells[last].clone());
        students.push(Student { id: digits.to_owned(), name, mark, cells });
    }
    let mut preamble = vec![String::new(); kept.len()];
    (preamble[0], preamble[last]) = (format!("    {MAXIMUMS}"), maximum.to_string());
    Ok(Roster {
        system: System::Canvas,
        headings: cells_of(header, &kept),
        preamble: Some(preamble),
        students,
        column: last,
        maximum,
    })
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
