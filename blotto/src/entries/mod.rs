//! A contest's entries, from a sheet as forms and spreadsheets really save it.

mod columns;
mod headings;
mod id;
mod names;
mod sheet;
#[cfg(test)]
mod tests;

use crate::{Battlefields, Field};
use sheet::{Number, Row, Sheet};
use std::collections::HashMap;

pub use names::{column_name, parse_columns};

pub const MOST_BATTLEFIELDS: usize = 1000;
pub const MOST_UNITS: u32 = 1_000_000_000;
const MOST_ENTRIES: usize = 2_000_000;
/// Enough rows to judge what a column holds.
const SAMPLE_ROWS: usize = 2000;

/// What the user has settled. The rest is worked out from the sheet.
#[derive(Default)]
pub struct Given {
    pub values: Option<Vec<u32>>,
    pub units: Option<u32>,
    /// From 0.
    pub columns: Option<Vec<usize>>,
    pub id_column: Option<usize>,
    pub allow_short: bool,
}

pub struct Entries {
    pub field: Field,
    /// Each entry's id, and its row as a spreadsheet numbers it.
    pub labels: Vec<(String, usize)>,
    pub rejected: Vec<Rejected>,
    pub columns: Vec<usize>,
    pub id_column: Option<usize>,
    /// The rows above this one were taken for a title or a header.
    pub first_row: usize,
}

#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Rejected {
    pub row: usize,
    pub id: Option<String>,
    pub reason: String,
}

/// Why there can be no contest.
#[derive(Debug)]
pub struct Unreadable {
    pub cause: String,
    pub help: &'static str,
}

impl Unreadable {
    fn new(cause: impl Into<String>, help: &'static str) -> Self {
        Self { cause: cause.into(), help }
    }
}

/// `text` has `\n` for its line ends.
pub fn read(text: &str, given: &Given) -> Result<Entries, Unreadable> {
    let sheet = Sheet::parse(text, MOST_ENTRIES)?;
    let columns = columns::battlefields(&sheet, given)?;
    let values = given.values.clone().unwrap_or_else(|| (1..=columns.len() as u32).collect());
    if columns.len() > MOST_BATTLEFIELDS {
        let cause = format!("there are {} battlefields, and the limit is 1,000", columns.len());
        return Err(Unreadable::new(cause, columns::REMEDY));
    }
    if values.len() != columns.len() {
        let (columns, values) = (columns.len(), values.len());
        let cause = format!("there are {columns} battlefield columns, but {values} values");
        return Err(Unreadable::new(cause, "give --values one number for each of --columns"));
    }
    let usual = || usual_total(sheet.rows.iter(), &columns).map(|(total, _)| total);
    let units = given.units.or_else(usual).ok_or_else(|| no_whole_row(&sheet, &columns))?;

    let (header, rows) = split_header(&sheet.rows, &columns, units);
    let id_column = id::column(&sheet, given, header, rows, &columns)?;
    // A number in a column that nobody else uses is one count too many.
    let beyond = columns.iter().max().map(|last| last + 1).filter(|&beyond| {
        given.columns.is_none()
            && header.is_none_or(|header| header.text(beyond).is_empty())
            && 2 * rows.iter().filter(|row| !row.text(beyond).is_empty()).count() <= rows.len()
    });

    let (mut counts, mut labels, mut rejected) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows {
        let id =
            id_column.map(|column| row.text(column)).filter(|id| !id.is_empty()).map(String::from);
        match allocation(row, &columns, beyond, units, given.allow_short) {
            Err(reason) => rejected.push(Rejected { row: row.number, id, reason }),
            Ok(allocation) => {
                labels.push((id.unwrap_or_else(|| format!("row {}", row.number)), row.number));
                counts.extend(allocation);
            }
        }
    }
    if labels.is_empty() {
        let example = rejected
            .first()
            .map_or(String::new(), |first| format!("; row {} {}", first.row, first.reason));
        return Err(Unreadable::new(
            format!("no entry is valid{example}"),
            "check --units and --columns",
        ));
    }
    let field = Field {
        battlefields: Battlefields::new(values),
        scoring: Default::default(),
        units,
        counts,
    };
    Ok(Entries { field, labels, rejected, columns, id_column, first_row: rows[0].number })
}

fn no_whole_row(sheet: &Sheet, columns: &[usize]) -> Unreadable {
    let counts = |row: &&Row| columns.iter().filter(|&&column| row.is_numeric(column)).count();
    let fullest = sheet.rows.iter().rev().max_by_key(counts);
    let example = fullest.and_then(|row| {
        let flaw = allocation(row, columns, None, MOST_UNITS, true).err()?;
        Some(format!("; row {} {flaw}", row.number))
    });
    Unreadable::new(
        format!("no row spends its units in whole numbers{}", example.unwrap_or_default()),
        "write 0 where an entry has no units, or name other battlefields with --columns",
    )
}

fn total(row: &Row, columns: &[usize]) -> Option<u64> {
    let count = |&column: &usize| match row.number_at(column) {
        Number::Count(count) => Some(u64::from(count)),
        _ => None,
    };
    columns.iter().map(count).sum()
}

/// The most common total, or the larger of two that are as common, and how many rows have it.
fn usual_total<'a>(rows: impl Iterator<Item = &'a Row>, columns: &[usize]) -> Option<(u32, usize)> {
    let mut rows_with: HashMap<u64, usize> = HashMap::new();
    for total in rows
        .filter_map(|row| total(row, columns))
        .filter(|total| (1..=MOST_UNITS.into()).contains(total))
    {
        *rows_with.entry(total).or_default() += 1;
    }
    rows_with
        .into_iter()
        .max_by_key(|&(total, rows)| (rows, total))
        .map(|(total, rows)| (total as u32, rows))
}

/// The header, if there is one, and the rows below it or below the title.
fn split_header<'a>(
    rows: &'a [Row],
    columns: &[usize],
    units: u32,
) -> (Option<&'a Row>, &'a [Row]) {
    let how_many =
        |test: &dyn Fn(usize) -> bool| columns.iter().filter(|&&column| test(column)).count();
    let first_entry = rows
        .iter()
        .position(|row| 2 * how_many(&|column| row.is_numeric(column)) > columns.len())
        .unwrap_or(0);
    // Headings may be just the battlefields' numbers.
    let counts_up = columns
        .iter()
        .zip(1..)
        .all(|(&column, number)| rows[first_entry].number_at(column) == Number::Count(number));
    if counts_up && total(&rows[first_entry], columns) != Some(units.into()) {
        return (Some(&rows[first_entry]), &rows[first_entry + 1..]);
    }
    // A row with a count in it is a bad entry and not a heading, and bad entries must be listed.
    let headings = |row: &Row| {
        if how_many(&|column| row.is_numeric(column)) > 0 {
            0
        } else {
            how_many(&|column| !row.text(column).is_empty())
        }
    };
    let best = rows[..first_entry].iter().enumerate().rev().max_by_key(|(_, row)| headings(row));
    match best.filter(|(_, row)| 2 * headings(row) > columns.len()) {
        Some((index, header)) => (Some(header), &rows[index + 1..]),
        None => {
            let has_count = |row: &Row| how_many(&|column| row.is_numeric(column)) > 0;
            (None, &rows[rows.iter().position(has_count).unwrap_or(0)..])
        }
    }
}

/// The error reads on from "row 7".
fn allocation(
    row: &Row,
    columns: &[usize],
    beyond: Option<usize>,
    units: u32,
    allow_short: bool,
) -> Result<Vec<u32>, String> {
    let count = |(&column, battlefield): (&usize, usize)| {
        let flaw = match row.number_at(column) {
            Number::Count(count) => return Ok(count),
            Number::Not if row.text(column).is_empty() => {
                return Err(format!("has nothing for battlefield {battlefield}"));
            }
            Number::Not => "is not a number",
            Number::Fraction => "is not a whole number",
            Number::Negative => "is negative",
            Number::Huge => "is too large",
        };
        Err(format!(
            "has {:?} for battlefield {battlefield}, which {flaw}",
            row.text(column).chars().take(40).collect::<String>()
        ))
    };
    let allocation: Vec<u32> = columns.iter().zip(1..).map(count).collect::<Result<_, _>>()?;
    if beyond.is_some_and(|column| row.is_numeric(column)) {
        return Err(format!("has more than {} counts", columns.len()));
    }
    match allocation.iter().map(|&count| u64::from(count)).sum::<u64>() {
        total if total > units.into() => {
            Err(format!("spends {total} units, which is more than {units}"))
        }
        total if total < units.into() && !allow_short => {
            Err(format!("spends only {total} of {units} units"))
        }
        _ => Ok(allocation),
    }
}
