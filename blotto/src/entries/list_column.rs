//! A column whose cells are whole allocations, as when a form asks for one in a single answer.

use super::number::{Thousands, is_a_number};
use super::sheet::{EntryRows, Row, excerpt, median};
use super::{Given, SAMPLE_ROWS, Unreadable, column_name, list};
use std::collections::BTreeMap;
use std::iter::repeat;

/// The columns in which most rows have a list of more than `least` counts.
pub fn candidates(sheet: &EntryRows, given: &Given, least: usize) -> Vec<usize> {
    let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
    let rows = sheet.rows.iter().filter(|row| row.texts().any(has_digit));
    let rows: Vec<&Row> = rows.take(SAMPLE_ROWS).collect();
    let mut lists: BTreeMap<usize, usize> = BTreeMap::new();
    // A list that is a whole line of text, and not in quotes, is for `lines` to read.
    let is_in_a_cell = |row: &&&Row| {
        row.width() > 1 || sheet.separator.is_none_or(|mark| row.text(0).contains(char::from(mark)))
    };
    for row in rows.iter().filter(is_in_a_cell) {
        for (column, _) in row.filled().filter(|(_, text)| list::length(text) > Some(least)) {
            *lists.entry(column).or_default() += 1;
        }
    }
    let is_meant = |&(column, lists): &(usize, usize)| {
        given.columns.as_ref().map_or(2 * lists >= rows.len(), |named| *named == [column])
    };
    lists.into_iter().filter(is_meant).map(|(column, _)| column).collect()
}

/// The longest run of plain numbers that a usual row has. A list must be longer to be the allocation.
pub fn usual_run(sheet: &EntryRows) -> usize {
    median(sheet.rows.iter().take(SAMPLE_ROWS).map(|row| {
        let is_plain = |(at, text)| row.is_numeric(at) && list::length(text).is_none();
        let plain: Vec<bool> = row.texts().enumerate().map(is_plain).collect();
        plain.split(|is_plain| !is_plain).map(<[bool]>::len).max().unwrap_or(0)
    }))
}

pub fn spread_one_of(sheet: &EntryRows, candidates: &[usize]) -> Result<EntryRows, Unreadable> {
    let [first, second, ..] = candidates else { return spread(sheet, candidates[0]) };
    let [first, second] = [*first, *second].map(column_name);
    Err(Unreadable::new(
        format!("it is ambiguous which column holds the allocations: {first} or {second}"),
        format!("name it, as with --columns {first}"),
    ))
}

/// Gives each count of the usual list a column of its own.
pub fn spread(sheet: &EntryRows, column: usize) -> Result<EntryRows, Unreadable> {
    let lengths = || sheet.rows.iter().filter_map(|row| list::length(row.text(column)));
    let length = usual(lengths());
    // Short rows are padded, and that must not take far more room than the file does.
    if length * sheet.rows.len() > 4 * lengths().sum::<usize>() + (1 << 20) {
        let cause =
            format!("most rows have no list of {length} counts in column {}", column_name(column));
        return Err(Unreadable::new(cause, "give each entry a row, and remove the other rows"));
    }
    let spread_row = |row: &Row| {
        let (cell, mut items) = (row.text(column), list::items(row.text(column)));
        if 2 * items.iter().filter(|item| is_a_number(item)).count() <= items.len() {
            // A heading stands over every battlefield.
            items = vec![excerpt(cell); length];
        }
        let counts = items.into_iter().chain(repeat("")).take(length + 1);
        let cells = (0..column).map(|before| row.text(before)).chain(counts);
        Row::new(row.number, cells.chain(row.texts().skip(column + 1)), Thousands::default())
    };
    let rows = sheet.rows.iter().map(|row| {
        spread_row(row).or_else(|| Row::new(row.number, row.texts(), Thousands::default()))
    });
    Ok(EntryRows {
        rows: rows.flatten().collect(),
        list: Some(column..column + length),
        ..EntryRows::default()
    })
}

/// The most common length, or the longer of two that are as common.
fn usual(lengths: impl Iterator<Item = usize>) -> usize {
    let mut rows_with: BTreeMap<usize, usize> = BTreeMap::new();
    lengths.for_each(|length| *rows_with.entry(length).or_default() += 1);
    rows_with.into_iter().max_by_key(|&(_, rows)| rows).map_or(1, |(length, _)| length)
}
