//! Which columns hold what entrants are called in public. Where that is not sure, none is shown.

use super::id::{chosen_column, is_an_address};
use super::naming::{Naming, first_and_last};
use super::sheet::{EntryRows, Row};
use super::{Given, SAMPLE_ROWS, Unreadable};

/// One column, or those of a first name and a last, or none.
pub fn columns(
    sheet: &EntryRows,
    given: &Given,
    header: Option<&Row>,
    rows: &[Row],
    battlefields: &[usize],
    ids: Option<usize>,
) -> Result<Vec<usize>, Unreadable> {
    if let Some(written) = given.name_column {
        return chosen_column(sheet, rows, written, "name");
    }
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let cells = |column: usize| {
        rows.iter().map(move |row| row.text(column)).filter(|text| !text.is_empty())
    };
    let is_mostly = |column: usize, is_so: fn(&str) -> bool| {
        2 * cells(column).filter(|it| is_so(it)).count() > cells(column).count()
    };
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let naming = |column: usize| {
        let naming = Naming::in_public(heading(column))?;
        let has_names = !battlefields.contains(&column)
            && is_mostly(column, is_words)
            && !is_mostly(column, is_yes_or_no)
            && (naming == Naming::Alias || !is_mostly(column, is_issued));
        has_names.then_some((column, naming))
    };
    let public: Vec<_> = (0..header.map_or(0, Row::width).min(2000)).filter_map(naming).collect();
    let headed = |naming: Naming| {
        let columns = public.iter().rev().filter(|it| it.1 == naming).map(|it| it.0);
        columns.max_by_key(|&it| cells(it).count())
    };
    let one = |naming| headed(naming).map(|column| vec![column]);
    let others = [Naming::Name, Naming::First, Naming::Last, Naming::Role];
    let by_heading = one(Naming::Alias)
        .or_else(|| first_and_last(rows, headed))
        .or_else(|| others.into_iter().find_map(one));
    // With no heading to go by, as in the scorer's input, the ids are all that there is.
    let is_bare = |&ids: &usize| heading(ids).is_empty() && !is_mostly(ids, is_issued);
    Ok(by_heading.unwrap_or_else(|| Vec::from_iter(ids.filter(is_bare))))
}

fn is_words(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !is_an_address(text)
}

fn is_yes_or_no(text: &str) -> bool {
    let first = text.split([' ', ',']).next().unwrap_or(text).to_lowercase();
    ["yes", "no", "y", "n", "true", "false"].contains(&&*first)
}

/// Such as `s12345` or `abc1234`, which a university gives out.
fn is_issued(text: &str) -> bool {
    !text.contains(' ') && text.chars().filter(char::is_ascii_digit).count() >= 4
}
