//! A contest's entries from an `.xlsx`, `.xls` or `.ods` file.
//!
//! A few bytes of a workbook can stand for billions of cells, and a damaged one can make its parser
//! panic. So a child process reads it, within limits, and hands back plain text.

mod cells;
mod child;

pub use child::{ARGUMENT, serve};

use blotto::entries::{self, Entries, Given, Unreadable};
use notice::text::quoted;
use serde::{Deserialize, Serialize};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

#[derive(Serialize, Deserialize)]
struct Worksheet {
    name: String,
    is_visible: bool,
    /// The number and the cells of each that is not empty.
    rows: Vec<(usize, Vec<String>)>,
    /// The row, from 1, and the column of each formula that has no value.
    unsaved: Vec<[usize; 2]>,
}

pub fn is_a_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The entries, and the name of the sheet that they are on.
pub fn read(
    bytes: &[u8],
    named: Option<&str>,
    given: &Given,
) -> Result<(Entries, String), Unreadable> {
    let sheets = child::sheets(bytes).map_err(|cause| Unreadable {
        cause,
        help: "open it in a spreadsheet, and save the sheet of entries as CSV".into(),
    })?;
    let sheet = named.map_or_else(|| only_likely(&sheets), |name| by_name(&sheets, name))?;
    let read = entries::read_cells(&sheet.rows, given);
    // One in a total or the like loses nothing.
    let loses_an_entry = |[row, column]: &&[usize; 2]| {
        read.as_ref().map_or(true, |it| {
            it.columns.contains(column) && *row >= it.first_row.saturating_sub(1)
        })
    };
    if let Some([row, column]) = sheet.unsaved.iter().find(loses_an_entry) {
        return Err(Unreadable {
            cause: format!(
                "on sheet {}, formulas such as that in {}{row} have no saved values",
                quoted(&sheet.name),
                entries::column_name(*column)
            ),
            help: "open it in a spreadsheet, which works them out, and save it again".into(),
        });
    }
    match read {
        Ok(entries) => Ok((entries, sheet.name.clone())),
        Err(Unreadable { cause, help }) => {
            Err(Unreadable { cause: format!("on sheet {}, {cause}", quoted(&sheet.name)), help })
        }
    }
}

fn by_name<'a>(sheets: &'a [Worksheet], name: &str) -> Result<&'a Worksheet, Unreadable> {
    let is_alike =
        |sheet: &&Worksheet| sheet.name.trim().to_lowercase() == name.trim().to_lowercase();
    let by_number = || sheets.get(name.parse::<usize>().ok()?.checked_sub(1)?);
    sheets.iter().find(is_alike).or_else(by_number).ok_or_else(|| Unreadable {
        cause: format!("there is no sheet {}", quoted(name)),
        help: format!("give --sheet one of {}", names(sheets.iter())),
    })
}

fn only_likely(sheets: &[Worksheet]) -> Result<&Worksheet, Unreadable> {
    let visible = || sheets.iter().filter(|sheet| sheet.is_visible && !sheet.rows.is_empty());
    let has_entries =
        |sheet: &&Worksheet| sheet.rows.iter().any(|(_, cells)| entries::might_be_an_entry(cells));
    let likely: Vec<&Worksheet> = visible().filter(has_entries).collect();
    let likely = if likely.is_empty() { visible().collect() } else { likely };
    let (cause, choices) = match likely[..] {
        [only] => return Ok(only),
        [] => ("no visible sheet has anything on it", names(sheets.iter())),
        _ => ("several sheets might hold the entries", names(likely.into_iter())),
    };
    Err(Unreadable { cause: cause.into(), help: format!("give --sheet one of {choices}") })
}

fn names<'a>(sheets: impl Iterator<Item = &'a Worksheet>) -> String {
    sheets.take(50).map(|sheet| quoted(&sheet.name)).collect::<Vec<_>>().join(", ")
}
