//! Which column of a sheet names the entries.

use super::SAMPLE_ROWS;
use super::headings::{names_an_id, names_something_else};
use super::sheet::{Row, Sheet};
use std::collections::HashSet;

/// A column with an id's heading, or else the first before the battlefields that names most rows.
pub fn column(
    sheet: &Sheet,
    header: Option<&Row>,
    rows: &[Row],
    battlefields: &[usize],
) -> Option<usize> {
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let by_heading = (0..header.map_or(0, Row::width))
        .find(|column| !battlefields.contains(column) && names_an_id(heading(*column)));
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let names_rows = |&column: &usize| {
        let texts = rows.iter().map(|row| row.text(column));
        let names: HashSet<&str> =
            texts.filter(|text| !text.is_empty() && !is_time(text)).collect();
        sheet.has_matchups
            || (!names_something_else(heading(column)) && 2 * names.len() >= rows.len())
    };
    by_heading.or_else(|| (0..*battlefields.iter().min()?).find(names_rows))
}

fn is_time(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.matches([':', '/', '-', '.']).count() >= 2
}
