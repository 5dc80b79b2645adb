//! Readings that are legal and may well be right, but that the organiser should look at.

use super::allocation::allocation;
use super::headings::names_a_summary;
use super::number::Thousands;
use super::sheet::{Row, Sheet, excerpt};
use super::{Given, Label};

pub fn may_be_a_header(row: usize) -> String {
    format!(
        "row {row} counts 1, 2, 3 and so on, and was taken for an entry; if it is a header, give --first-row {}",
        row + 1
    )
}

pub fn may_be_a_summary(labels: &[Label]) -> Option<String> {
    let is_summary = |label: &&Label| label.id.as_deref().is_some_and(names_a_summary);
    let label = labels.iter().rev().take(5).find(is_summary)?;
    Some(format!(
        "row {} is called {:?}, and was taken for an entry; if it sums up the others, remove it",
        label.row,
        label.id_or_row()
    ))
}

/// Two stray quotes make one cell of all the rows between them.
pub fn swallowed_rows(
    sheet: &Sheet,
    columns: &[usize],
    units: u32,
    given: &Given,
) -> Option<String> {
    let separator = char::from(sheet.separator?);
    sheet.rows.iter().find_map(|row| {
        let is_an_entry = |line: &&str| {
            Row::new(0, line.split(separator), Thousands::usual(sheet.separator)).is_some_and(|inner| {
                inner.width() == row.width()
                    && allocation(&inner, columns, None, units, given.allow_short).is_ok()
            })
        };
        let line = row.lines_within_cells().find(is_an_entry)?;
        Some(format!(
            "row {} has a quoted cell of several lines, and {:?} in it was not taken for an entry; if it is one, remove the stray quotes",
            row.number,
            excerpt(line)
        ))
    })
}
