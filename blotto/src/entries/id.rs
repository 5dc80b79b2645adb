//! Which column of a sheet names the entries.

use super::headings::{names_a_name, names_an_alias, names_an_id, names_something_else};
use super::sheet::{Row, Sheet};
use super::{Given, SAMPLE_ROWS, Unreadable, column_name};
use std::collections::{HashMap, HashSet};

/// No real header has more columns that might be the id.
const MOST_HEADED: usize = 100;

/// Of the columns with an id's heading, the one that tells most rows apart. Or else the first
/// before the battlefields that names most rows.
pub fn column(
    sheet: &Sheet,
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
    let headed: Vec<usize> = headed.take(MOST_HEADED).collect();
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

/// The column that says which rows are one person's. The one that tells most rows apart, such as a
/// form's serial number, would hide just that.
fn of_people(sheet: &Sheet, headed: &[usize], rows: &[Row]) -> Result<usize, Unreadable> {
    let has_addresses = |&column: &usize| {
        2 * rows.iter().filter(|row| row.text(column).contains('@')).count() > rows.len()
    };
    let addresses: Vec<usize> = headed.iter().copied().filter(has_addresses).collect();
    let columns = if addresses.is_empty() { headed } else { &addresses };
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

/// The first column but the ids' that is headed as an alias, or else as a name.
pub fn name_column(header: Option<&Row>, ids: Option<usize>) -> Option<usize> {
    let headed = |is_wanted: fn(&str) -> bool| {
        header?.filled().find(|&(at, heading)| Some(at) != ids && is_wanted(heading))
    };
    headed(names_an_alias).or_else(|| headed(names_a_name)).map(|(at, _)| at)
}

pub fn is_time(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.matches([':', '/', '-', '.']).count() >= 2
}
