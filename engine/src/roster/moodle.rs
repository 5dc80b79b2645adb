//! Moodle's offline grading worksheet. Its headings are in the site's language, so the columns are
//! known by their order and by what they hold.

use super::sheet::{Row, Sheet, number};
use super::{Roster, Student, cells_of, choose};
use notice::problem::Problem;
use notice::text::quoted;
use workshop::System;

/// The identifier, the grade, its maximum, and when it was last modified.
const FEWEST_COLUMNS: usize = 4;

pub fn is_header(row: &Row, next: Option<&Row>) -> bool {
    let is_above_a_student = next.is_some_and(|next| participant(next.text(0)).is_some());
    row.width() >= FEWEST_COLUMNS
        && (is_english(row) || (is_above_a_student && modified_column(row).is_some()))
}

fn is_english(header: &Row) -> bool {
    header.position("Identifier") == Some(0)
}

/// "Last modified (grade)" is the last heading that ends in a bracket.
fn modified_column(header: &Row) -> Option<usize> {
    let bracketed = || (0..header.width()).rfind(|&it| header.text(it).ends_with([')', '）']));
    if is_english(header) { header.position("Last modified (grade)") } else { bracketed() }
}

/// The number in `Participant 12`, or in `Teilnehmer/in12`.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &identifier[word.len()..];
    (!digits.is_empty() && word.chars().any(char::is_alphabetic)).then_some(digits)
}

pub fn read(sheet: &Sheet, wanted: Option<&str>) -> Result<Roster, Problem> {
    let header = &sheet.header;
    let modified = modified_column(header).ok_or_else(|| {
        let cause = "the worksheet has no \"Last modified (grade)\" column, which Moodle needs";
        sheet.problem(header, cause)
    })?;
    let mut ids = Vec::new();
    for row in &sheet.rows {
        ids.push(participant(row.text(0)).ok_or_else(|| {
            let cause = "is not an identifier, such as \"Participant 12\"";
            sheet.problem(row, format!("{} {cause}", quoted(row.text(0))))
        })?);
    }
    if ids.is_empty() {
        return Err(sheet.problem(header, "the roster has no students"));
    }
    let choices = grade_columns(sheet);
    if choices.is_empty() {
        check_one_maximum(sheet)?;
        return Err(sheet
            .problem(header, "the worksheet has no grade with one maximum in the next column")
            .help("set the assignment's grade type to Point, and download the worksheet again"));
    }
    let column = choose(sheet, &choices, wanted, |_| Vec::new())?;
    let maximum = maximum_in(sheet, column + 1).expect("the column was chosen for having one");

    // The columns of feedback come last, and would be imported too.
    let kept: Vec<usize> = (0..=modified.max(column + 1)).collect();
    let student = |(row, id): (&Row, &str)| {
        let mut cells = cells_of(row, &kept);
        // Moodle leaves a grade alone if its cell is blank.
        let mark = std::mem::take(&mut cells[column]);
        cells[column + 1] = maximum.to_string();
        // Under blind marking there are no names, and the status comes second.
        let is_blind = column <= 2 || header.position("Status") == Some(1);
        let name = row.text(if is_blind { 0 } else { 1 }).to_owned();
        Student { id: id.to_owned(), name, mark, cells }
    };
    Ok(Roster {
        system: System::Moodle,
        headings: cells_of(header, &kept),
        preamble: None,
        students: sheet.rows.iter().zip(ids).map(student).collect(),
        column,
        maximum,
    })
}

/// Names the row that is out of step, where the headings say which column that would be in.
fn check_one_maximum(sheet: &Sheet) -> Result<(), Problem> {
    let Some(column) = sheet.header.position("Maximum Grade") else { return Ok(()) };
    let first = sheet.rows[0].text(column);
    sheet.rows.iter().find(|row| number(row.text(column)) != number(first)).map_or(Ok(()), |row| {
        let [own, first] = [row.text(column), first].map(quoted);
        Err(sheet.problem(
            row,
            format!(
                "a grade has one maximum, and this row's is {own} where the first's is {first}"
            ),
        ))
    })
}

/// Those that hold only numbers, and have a maximum on their right.
fn grade_columns(sheet: &Sheet) -> Vec<usize> {
    let holds_grades = |&column: &usize| match sheet.header.position("Grade") {
        Some(grade) => column == grade,
        None => (sheet.rows.iter().map(|row| row.text(column)))
            .all(|cell| cell.is_empty() || number(cell).is_some()),
    };
    let has_maximum = |column: &usize| maximum_in(sheet, column + 1).is_some();
    (1..sheet.header.width()).filter(has_maximum).filter(holds_grades).collect()
}

/// The number above 0 that every row has in this column.
fn maximum_in(sheet: &Sheet, column: usize) -> Option<f64> {
    let mut numbers = sheet.rows.iter().map(|row| number(row.text(column)));
    let first = numbers.next()??;
    (first > 0.0 && numbers.all(|other| other == Some(first))).then_some(first)
}
