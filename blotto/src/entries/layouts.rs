//! Two layouts that need knowing before any column is judged.

use super::allocation::total;
use super::headings::{ROWS_BELOW, has_word, number_in};
use super::sheet::{EntryRows, Row};
use super::{Given, Thousands, Unreadable};

const BATTLEFIELDS: [&str; 8] =
    ["battlefield", "battlefields", "castle", "castles", "field", "fort", "front", "tower"];

/// Qualtrics heads each column with a code, then its question, and in a CSV then some JSON. All
/// three become the question, less what it shares with the rest of its grid.
pub fn merge_qualtrics_headers(sheet: &mut EntryRows) {
    let has = |row: &Row, heading: &str| {
        row.texts().any(|it| it.replace(' ', "").eq_ignore_ascii_case(heading))
    };
    let is_top = |rows: &[Row]| rows.iter().all(|row| has(row, "ResponseId"));
    let Some(top) = sheet.rows.windows(2).take(ROWS_BELOW).position(is_top) else { return };
    let questions = &sheet.rows[top + 1];
    let headings: Vec<String> =
        questions.texts().map(|it| it.rsplit(" - ").next().unwrap_or(it).to_owned()).collect();
    let has_json =
        sheet.rows.get(top + 2).is_some_and(|row| row.text(0).starts_with("{\"ImportId"));
    for row in &mut sheet.rows[top..top + 2 + usize::from(has_json)] {
        *row = Row::new(row.number, headings.iter().map(String::as_str), Thousands::default())
            .expect("it has a response's id");
    }
}

/// Its rows may well add up too, and the battlefields would then be ranked as entrants.
pub fn refuse_entrants_as_columns(sheet: &EntryRows, given: &Given) -> Result<(), Unreadable> {
    let rows: Vec<&Row> = sheet
        .rows
        .iter()
        .filter(|row| row.numeric_cells() > 0)
        .take(super::MOST_BATTLEFIELDS)
        .collect();
    let is_numbered = |(row, place): (&&Row, u32)| {
        has_word(row.text(0), &BATTLEFIELDS) && number_in(row.text(0)) == Some(place)
    };
    let are_numbered = rows.iter().zip(1..).take_while(|&it| is_numbered(it)).count()
        >= rows.len().saturating_sub(1).max(2);
    let top = sheet.rows.iter().take_while(|row| row.numeric_cells() == 0).last();
    let sum = |column: usize| rows.iter().map(|row| total(row, &[column])).sum::<Option<u64>>();
    let is_headed = top.is_some_and(|top| {
        BATTLEFIELDS.contains(&&*top.text(0).to_lowercase())
            && top.width() > 2
            && (2..top.width()).all(|it| sum(it) == sum(1))
    });
    if given.columns.is_none() && (are_numbered || is_headed) {
        let help = "give each entrant a row: in a spreadsheet, copy it all, and choose Paste Special and Transpose";
        return Err(Unreadable::new(
            "its rows are the battlefields, and its columns are the entrants",
            help,
        ));
    }
    Ok(())
}
