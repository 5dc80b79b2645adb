//! Which column of a sheet says whose each entry is. It finds repeats, and is not for showing.

use super::headings::{has_word, names_an_id, names_something_else};
use super::sheet::{EntryRows, Row};
use super::shown::{FIRST, LAST};
use super::{Given, SAMPLE_ROWS, Unreadable, column_name};
use std::collections::{HashMap, HashSet};

/// No real header has more columns that might be the id.
const MOST_HEADED: usize = 100;

/// A column of addresses. Or else, of the columns with an id's heading, the one that tells most rows apart. Or else the first
/// before the battlefields that names most rows.
pub fn column(
    sheet: &EntryRows,
    given: &Given,
    header: Option<&Row>,
    rows: &[Row],
    battlefields: &[usize],
) -> Result<Option<usize>, Unreadable> {
    if let Some(written) = given.id_column {
        let column = sheet.column_written_at(written);
        if rows.iter().all(|row| row.text(column).is_empty()) {
            let cause = format!("there are no ids in column {}", column_name(written));
            return Err(Unreadable::new(cause, "check --id-column, or leave it out"));
        }
        return Ok(Some(column));
    }
    let (all_rows, rows) = (rows, &rows[..rows.len().min(SAMPLE_ROWS)]);
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let names_in = |column: usize| {
        let texts = rows.iter().map(|row| row.text(column));
        texts.filter(|text| !text.is_empty() && !is_time(text)).collect::<HashSet<_>>().len()
    };
    let headed = (0..header.map_or(0, Row::width))
        .filter(|column| names_an_id(heading(*column)) && !battlefields.contains(column));
    let mut headed: Vec<usize> = headed.take(MOST_HEADED).collect();
    let is_addresses = |&column: &usize| {
        2 * rows.iter().filter(|row| is_an_address(row.text(column))).count() > rows.len()
    };
    let addresses: Vec<usize> =
        (0..rows[0].width().min(MOST_HEADED)).filter(is_addresses).collect();
    // A form's serial number, and its "anonymous", say nothing of who sent a row.
    let is_a_persons = |&column: &usize| {
        !is_serial(heading(column), rows, column) && (names_in(column) > 1 || rows.len() == 1)
    };
    if !addresses.is_empty() {
        headed = addresses;
    } else if headed.iter().any(is_a_persons) {
        headed.retain(is_a_persons);
    }
    let is_issued = |&column: &usize| {
        has_word(heading(column), &["student", "username"]) && !has_word(heading(column), &["name"])
    };
    if headed.iter().any(is_issued) {
        headed.retain(is_issued);
    }
    // The caller joins a first name to a last.
    let is_a_last_name = |&column: &usize| has_word(heading(column), &LAST);
    if headed.len() > 1 && headed.iter().any(|&it| has_word(heading(it), &FIRST)) {
        headed.retain(|it| !is_a_last_name(it));
    }
    if given.keep_last && headed.len() > 1 {
        return of_people(sheet, &headed, all_rows).map(Some);
    }
    let names_rows = |&column: &usize| {
        sheet.has_matchups
            || (!names_something_else(heading(column)) && 2 * names_in(column) >= rows.len())
    };
    let by_heading = headed.into_iter().rev().max_by_key(|&column| names_in(column));
    Ok(by_heading.or_else(|| (0..*battlefields.iter().min()?).find(names_rows)))
}

/// The one column that says which rows are one person's.
fn of_people(sheet: &EntryRows, columns: &[usize], rows: &[Row]) -> Result<usize, Unreadable> {
    let first_rows = |column: usize| {
        let mut first = HashMap::new();
        rows.iter().map(move |row| *first.entry(row.text(column)).or_insert(row.number))
    };
    let name = |column: usize| column_name(sheet.written_column(column));
    match columns[1..].iter().find(|&&other| !first_rows(other).eq(first_rows(columns[0]))) {
        None => Ok(columns[0]),
        Some(&other) => Err(Unreadable::new(
            format!(
                "--keep last needs ids, and columns {} and {} differ on which rows are one entrant's",
                name(columns[0]),
                name(other)
            ),
            format!("name the one that counts, as with --id-column {}", name(other)),
        )),
    }
}

pub fn is_an_address(text: &str) -> bool {
    text.split_once('@').is_some_and(|(user, domain)| !user.is_empty() && domain.contains('.'))
        && !text.contains(' ')
}

fn is_serial(heading: &str, rows: &[Row], column: usize) -> bool {
    let numbers: Option<Vec<u32>> = rows.iter().map(|row| row.text(column).parse().ok()).collect();
    let counts_up = |all: Vec<u32>| {
        all.is_sorted_by(|a, b| a < b) && all.last().is_some_and(|&last| last < 10_000)
    };
    heading.to_lowercase().contains("response")
        || (numbers.is_some_and(counts_up) && !has_word(heading, &["student"]))
}

pub fn is_time(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.matches([':', '/', '-', '.']).count() >= 2
}
