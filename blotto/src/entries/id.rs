//! Which column of a sheet names the entries.

use super::headings::{names_a_name, names_an_id, names_something_else};
use super::sheet::{Row, Sheet};
use super::{Given, SAMPLE_ROWS, Unreadable, column_name};
use std::collections::HashSet;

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
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let names_in = |column: usize| {
        let texts = rows.iter().map(|row| row.text(column));
        texts.filter(|text| !text.is_empty() && !is_time(text)).collect::<HashSet<_>>().len()
    };
    let headed = (0..header.map_or(0, Row::width))
        .filter(|column| names_an_id(heading(*column)) && !battlefields.contains(column));
    let headed: Vec<usize> = headed.take(MOST_HEADED).collect();
    let names_rows = |&column: &usize| {
        sheet.has_matchups
            || (!names_something_else(heading(column)) && 2 * names_in(column) >= rows.len())
    };
    let by_heading = headed.into_iter().rev().max_by_key(|&column| names_in(column));
    Ok(by_heading.or_else(|| (0..*battlefields.iter().min()?).find(names_rows)))
}

/// The first column but the ids' that is headed as a name.
pub fn name_column(header: Option<&Row>, ids: Option<usize>) -> Option<usize> {
    let mut headings = header?.filled();
    headings.find(|&(at, heading)| Some(at) != ids && names_a_name(heading)).map(|(at, _)| at)
}

pub fn is_time(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.matches([':', '/', '-', '.']).count() >= 2
}
