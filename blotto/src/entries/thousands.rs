//! Whether `1.000` is one or a thousand. The sheet is read both ways, and its other rows decide.

use super::allocation::total;
use super::number::{Grouping, Number, Thousands, grouping, is_a_number};
use super::sheet::{EntryRows, Row};
use super::{Entries, Given, Unreadable, table};

pub fn read(sheet: &mut EntryRows, given: &Given) -> Result<Entries, Unreadable> {
    if let Some(thousands) = given.thousands {
        sheet.read_numbers(thousands);
        return table::read(sheet, given);
    }
    let usual = Thousands::usual(sheet.separator);
    let as_decimals = table::read(sheet, given);
    if !sheet.rows.iter().any(|row| row.texts().any(|text| doubtful_mark(text, usual).is_some())) {
        return as_decimals;
    }
    let decimals_have_witness = as_decimals.as_ref().is_ok_and(|found| has_witness(sheet, found));
    sheet.read_numbers(Thousands::BOTH);
    let Ok(as_thousands) = table::read(sheet, given) else { return as_decimals };

    let columns = battlefields(sheet, &as_thousands);
    let rows = || sheet.rows.iter().filter(|row| row.number >= as_thousands.first_row);
    let cells = || rows().flat_map(|row| columns.iter().map(|&at| (row.number, row.text(at))));
    let doubt = cells().find_map(|(row, text)| Some((row, text, doubtful_mark(text, usual)?)));
    let Some((row, text, mark)) = doubt else { return as_decimals };
    let shows_decimals = cells()
        .any(|(_, text)| text.contains(mark) && is_a_number(text) && grouping(text).is_none());
    let has_fractions =
        cells().any(|(_, text)| doubtful_mark(text, usual).is_some() && !text.ends_with("000"));
    let valid_as_decimals = as_decimals.as_ref().map_or(0, |found| found.labels.len());
    let lead = as_thousands.labels.len().cmp(&valid_as_decimals);
    match as_decimals {
        _ if lead.is_gt() && has_witness(sheet, &as_thousands) => Ok(as_thousands),
        _ if (lead.is_lt() && decimals_have_witness) || shows_decimals => as_decimals,
        Err(_) if given.units.is_some() || has_fractions => Ok(as_thousands),
        // Between commas a dot is nearly always a decimal point, and here no rank depends on it.
        Ok(found) if usual.comma && found.labels == as_thousands.labels => Ok(found),
        _ => Err(Unreadable::new(
            format!(
                "row {row} has {text:?}, and no row shows whether {mark:?} marks thousands or decimals"
            ),
            format!(
                "give --thousands {} if it is {}, or else --thousands none",
                if mark == ',' { "comma" } else { "dot" },
                text.replace(mark, "")
            ),
        )),
    }
}

fn doubtful_mark(text: &str, usual: Thousands) -> Option<char> {
    match grouping(text)? {
        Grouping::Doubtful(mark) if !(mark == ',' && usual.comma) => Some(mark),
        _ => None,
    }
}

fn battlefields(sheet: &EntryRows, found: &Entries) -> Vec<usize> {
    sheet.list.clone().map_or_else(|| found.columns.clone(), Vec::from_iter)
}

/// Whether an entry makes up its total with a count that is in no doubt. Without one, the rows would
/// add up at either scale.
fn has_witness(sheet: &EntryRows, found: &Entries) -> bool {
    let (columns, usual) = (battlefields(sheet, found), Thousands::usual(sheet.separator));
    let is_witness = |row: &Row| {
        let is_sure = |&at: &usize| {
            row.number_at(at) != Number::Count(0) && doubtful_mark(row.text(at), usual).is_none()
        };
        total(row, &columns) == Some(found.field.units.into()) && columns.iter().any(is_sure)
    };
    found.labels.iter().any(|label| is_witness(sheet.row(label.row)))
}
