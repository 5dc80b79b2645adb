//! A guess must earn its result. One that fits the sheet badly is shown, and not used.

use super::list::{CLOSING, OPENING};
use super::number::{is_a_group, is_a_number};
use super::sheet::{EntryRows, Row, excerpt};
use super::{Entries, Given, Unreadable, columns_name};

pub fn check(entries: &Entries, sheet: &EntryRows, given: &Given) -> Result<(), Unreadable> {
    let example = entries.rejected.first().map(|bad| format!("; row {} {}", bad.row, bad.reason));
    let example = example.unwrap_or_default();
    if entries.labels.is_empty() {
        let cause = format!("no entry is valid{example}");
        return Err(Unreadable::new(cause, "check --units and --columns"));
    }
    if given.columns.is_some() && given.units.is_some() {
        return Ok(());
    }
    let (valid, left_out) = (entries.labels.len(), entries.rejected.len());
    let flaw = cut(entries, sheet).or_else(|| passed_over(entries, sheet, given)).or_else(|| {
        (left_out > valid)
            .then(|| format!("leaves out {left_out} of {} rows{example}", valid + left_out))
    });
    let Some(flaw) = flaw else { return Ok(()) };
    let (columns, units) = (columns_name(&entries.columns), entries.field.units);
    Err(Unreadable::new(
        format!("the best guess, battlefields in {columns} and {units} units, {flaw}"),
        format!(
            "if that is right, give --columns {columns} --units {units}; if not, give the right ones"
        ),
    ))
}

/// One battlefield is no contest, so the allocations are more likely in a form that was not read.
fn passed_over(entries: &Entries, sheet: &EntryRows, given: &Given) -> Option<String> {
    let row = sheet.row(entries.labels[0].row);
    let has_several_numbers = |text: &str| {
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty()).count()
            > 1
    };
    let (_, text) =
        row.filled().find(|&(at, text)| !row.is_numeric(at) && has_several_numbers(text))?;
    (given.columns.is_none() && entries.field.battlefields.count() == 1).then(|| {
        format!("has one battlefield, and passes over {:?} in row {}", excerpt(text), row.number)
    })
}

fn cut(entries: &Entries, sheet: &EntryRows) -> Option<String> {
    if sheet.list.is_some() {
        return None;
    }
    let mut rows = entries.labels.iter().map(|label| sheet.row(label.row));
    let split = rows.clone().filter_map(|row| Some((row, split_number(row, &entries.columns)?)));
    if sheet.separator == Some(b',') && 2 * split.clone().count() >= entries.labels.len() {
        let (row, column) = split.clone().next()?;
        let number = format!("{},{}", row.text(column - 1), row.text(column));
        return Some(format!("cuts through the number {number:?} in row {}", row.number));
    }
    rows.find_map(|row| {
        let end = excerpt(end_of_a_list(row, &entries.columns)?);
        Some(format!("cuts through a list at {end:?} in row {}", row.number))
    })
}

/// A cell such as `[10` just before the battlefields, or `25]` just after them.
fn end_of_a_list<'a>(row: &'a Row, columns: &[usize]) -> Option<&'a str> {
    let before = columns.iter().min()?.checked_sub(1).map(|column| row.text(column));
    let opens = |text: &&str| text.rsplit_once(OPENING).is_some_and(|(_, end)| is_a_number(end));
    let closes = |text: &&str| text.strip_suffix(CLOSING).is_some_and(is_a_number);
    before.filter(opens).or(Some(row.text(columns.iter().max()? + 1)).filter(closes))
}

/// The column of the `000` of an unquoted `1,000`. Counts that are all padded with zeros are not that.
fn split_number(row: &Row, columns: &[usize]) -> Option<usize> {
    let follows_digits =
        |column: usize| column > 0 && row.is_numeric(column - 1) && row.text(column - 1).len() < 3;
    columns.iter().copied().find(|&column| is_a_group(row.text(column)) && follows_digits(column))
}
