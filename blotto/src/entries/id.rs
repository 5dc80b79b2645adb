//! Which column of a sheet says whose each entry is. It finds repeats, and is not for showing.

use super::headings::{has_word, names_an_id, names_something_else};
use super::naming::{Naming, first_and_last, is_either_within, is_personal, mentions_a_name};
use super::sheet::{EntryRows, Row};
use super::{Given, SAMPLE_ROWS, Unreadable, column_name};
use std::collections::{HashMap, HashSet};

/// No real header has more columns that might be the id.
const MOST_HEADED: usize = 100;

/// A column of addresses. Or else, of the columns with an id's heading, the one that tells most rows apart. Or else the first
/// before the battlefields that names most rows. A first name comes with its last, or two people would be taken for one.
pub fn columns(
    sheet: &EntryRows,
    given: &Given,
    header: Option<&Row>,
    rows: &[Row],
    battlefields: &[usize],
) -> Result<Vec<usize>, Unreadable> {
    if let Some(written) = given.id_column {
        return chosen_column(sheet, rows, written, "id");
    }
    let (all_rows, rows) = (rows, &rows[..rows.len().min(SAMPLE_ROWS)]);
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let names_in = |column: usize| {
        let texts = rows.iter().map(|row| row.text(column));
        texts.filter(|text| !text.is_empty() && !is_time(text)).collect::<HashSet<_>>().len()
    };
    let naming = |column: usize| Naming::of(heading(column));
    let headed = (0..header.map_or(0, Row::width)).filter(|&column| {
        (names_an_id(heading(column)) || naming(column).is_some())
            && !battlefields.contains(&column)
    });
    let mut headed: Vec<usize> = headed.take(MOST_HEADED).collect();
    let is_addresses = |&column: &usize| {
        2 * rows.iter().filter(|row| is_an_address(row.text(column))).count() > rows.len()
    };
    let addresses: Vec<usize> =
        (0..rows[0].width().min(MOST_HEADED)).filter(is_addresses).collect();
    // A form's serial number, and its "anonymous", say nothing of who sent a row.
    let is_a_persons = |&column: &usize| {
        !is_serial(heading(column), rows, column) && (names_in(column) > 1 || rows.len() == 1)
    };
    if !addresses.is_empty() {
        headed = addresses;
    }
    let is_issued = |&column: &usize| {
        has_word(heading(column), &["student", "username"]) && !has_word(heading(column), &["name"])
    };
    let column_of =
        |wanted| headed.iter().copied().find(|&it| naming(it) == Some(wanted) && names_in(it) > 0);
    let pair = first_and_last(rows, column_of).unwrap_or_default();
    headed.retain(|column| Some(column) != pair.get(1));
    prefer(&mut headed, |column| is_a_persons(column) || pair.contains(column));
    prefer(&mut headed, |&column| naming(column).is_some() || is_issued_id(heading(column)));
    prefer(&mut headed, is_issued);
    prefer(&mut headed, |&column| naming(column) != Some(Naming::Alias));
    let whole = |column| if pair.first() == Some(&column) { pair.clone() } else { vec![column] };
    if given.keep_last && headed.len() > 1 {
        return of_people(sheet, &Vec::from_iter(headed.into_iter().map(whole)), all_rows);
    }
    let names_rows = |&column: &usize| {
        sheet.has_matchups
            || (!names_something_else(heading(column)) && 2 * names_in(column) >= rows.len())
    };
    let by_heading = headed.into_iter().rev().max_by_key(|&column| names_in(column));
    let column = by_heading.or_else(|| (0..*battlefields.iter().min()?).find(names_rows));
    Ok(column.map(whole).unwrap_or_default())
}

/// The one that `--id-column` or `--name-column` chose, unless it is empty. `what` is that first word.
pub fn chosen_column(
    sheet: &EntryRows,
    rows: &[Row],
    written: usize,
    what: &str,
) -> Result<Vec<usize>, Unreadable> {
    let column = sheet.column_written_at(written);
    if rows.iter().all(|row| row.text(column).is_empty()) {
        let cause = format!("there are no {what}s in column {}", column_name(written));
        return Err(Unreadable::new(cause, format!("check --{what}-column, or leave it out")));
    }
    Ok(vec![column])
}

/// Keeps only these, unless that would leave none.
fn prefer(columns: &mut Vec<usize>, is_better: impl Fn(&usize) -> bool) {
    if columns.iter().any(&is_better) {
        columns.retain(is_better);
    }
}

/// Such as `University ID`, whatever its other words.
fn is_issued_id(heading: &str) -> bool {
    has_word(heading, &["id", "username", "number"])
}

/// The first of several ids, each of one column or two, if they agree on which rows are one person's.
fn of_people(
    sheet: &EntryRows,
    ids: &[Vec<usize>],
    rows: &[Row],
) -> Result<Vec<usize>, Unreadable> {
    let first_rows = |id: &[usize]| {
        let mut first = HashMap::new();
        Vec::from_iter(rows.iter().map(|row| *first.entry(join(row, id)).or_insert(row.number)))
    };
    let of_first = first_rows(&ids[0]);
    let other = ids[1..].iter().find(|other| first_rows(other) != of_first);
    other.map_or_else(|| Ok(ids[0].clone()), |other| Err(differ(sheet, ids[0][0], other[0])))
}

/// Refuses an id that two people seem to share, such as a teacher's address.
pub fn check_is_not_shared(
    sheet: &EntryRows,
    header: &Row,
    rows: &[Row],
    id: usize,
) -> Result<(), Unreadable> {
    if is_personal(header.text(id)) {
        return Ok(());
    }
    let names = (0..header.width()).filter(|&it| mentions_a_name(header.text(it)));
    let differs = |&column: &usize| {
        let mut first = HashMap::new();
        rows.iter().filter(|row| !row.text(id).is_empty()).any(|row| {
            let name = row.text(column);
            !is_either_within(first.entry(row.text(id).to_lowercase()).or_insert(name), name)
        })
    };
    names.take(MOST_HEADED).find(differs).map_or(Ok(()), |other| Err(differ(sheet, id, other)))
}

fn differ(sheet: &EntryRows, first: usize, second: usize) -> Unreadable {
    let [first, second] = [first, second].map(|it| column_name(sheet.written_column(it)));
    Unreadable::new(
        format!(
            "--keep last needs ids, and columns {first} and {second} differ on which rows are one entrant's"
        ),
        format!("name the one that counts, with --id-column {first} or --id-column {second}"),
    )
}

/// The text of these cells, unless they are all empty.
pub fn join(row: &Row, columns: &[usize]) -> Option<String> {
    let cells = Vec::from_iter(columns.iter().map(|&it| row.text(it)).filter(|it| !it.is_empty()));
    (!cells.is_empty()).then(|| cells.join(" "))
}

pub fn is_an_address(text: &str) -> bool {
    text.split_once('@').is_some_and(|(user, domain)| !user.is_empty() && domain.contains('.'))
        && !text.contains(' ')
}

fn is_serial(heading: &str, rows: &[Row], column: usize) -> bool {
    let numbers: Option<Vec<u32>> = rows.iter().map(|row| row.text(column).parse().ok()).collect();
    let counts_up = |all: Vec<u32>| {
        all.is_sorted_by(|a, b| a < b) && all.last().is_some_and(|&last| last < 10_000)
    };
    (heading.to_lowercase().contains("respon") && !has_word(heading, &["name"]))
        || (numbers.is_some_and(counts_up) && !has_word(heading, &["student"]))
}

pub fn is_time(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.matches([':', '/', '-', '.']).count() >= 2
}
