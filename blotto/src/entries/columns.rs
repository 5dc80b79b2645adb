//! Which columns of a sheet are the battlefields, and which is the id.
//!
//! The battlefields are the columns of numbers that most rows add up to one total. A numeric id, an
//! age or a total may stand beside them, so headings are heeded, and a doubt is an error.

use super::sheet::{Number, Row, Sheet};
use super::{Given, Unreadable, total, usual_total};
use std::collections::{BTreeMap, HashSet};

pub const REMEDY: &str =
    "name the battlefield columns with --columns, such as --columns B-K or --columns 2-11";
const ID_WORDS: [&str; 10] =
    ["id", "name", "player", "entrant", "entry", "team", "username", "student", "email", "#"];
const OTHER_WORDS: [&str; 9] =
    ["total", "sum", "timestamp", "time", "date", "age", "year", "score", "rank"];
/// How many columns of other numbers may stand on each side of the battlefields.
const MOST_STRANGERS: usize = 4;
const SAMPLE_ROWS: usize = 2000;
/// In fewer rows than this, a pattern may be chance.
const ENOUGH_ROWS: usize = 8;

pub fn battlefields(sheet: &Sheet, given: &Given) -> Result<Vec<usize>, Unreadable> {
    if let Some(columns) = &given.columns {
        return Ok(columns.clone());
    }
    let (header, rows) = sample(sheet);
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let width = rows.iter().map(|row| row.width()).max().unwrap_or(0);
    let is_numeric =
        |&column: &usize| 2 * rows.iter().filter(|row| row.is_numeric(column)).count() > rows.len();
    let is_id =
        |column: usize| given.id_column == Some(column) || (sheet.has_matchups && column == 0);
    let mut numeric: Vec<usize> =
        (0..width).filter(is_numeric).filter(|&column| !is_id(column)).collect();
    let fits = |columns: &[usize]| {
        given.values.as_ref().is_none_or(|values| values.len() == columns.len())
    };

    if let Some(family) = numbered_family(header, width)
        .filter(|family| fits(family) && family.iter().any(is_numeric))
    {
        return Ok(family);
    }
    numeric.retain(|&column| {
        !has_word(heading(column), &ID_WORDS) && !has_word(heading(column), &OTHER_WORDS)
    });
    let runs: Vec<&[usize]> =
        numeric.chunk_by(|a, b| a + 1 == *b).map(|run| without_total(run, &rows)).collect();
    let longest = runs.iter().copied().max_by_key(|run| run.len());
    let longest = longest.ok_or_else(|| {
        Unreadable("no column holds counts in most of its rows".into(), REMEDY.into())
    })?;

    let agreeing = |columns: &[usize]| match given.units {
        Some(units) => rows.iter().filter(|row| total(row, columns) == Some(units.into())).count(),
        None => usual_total(rows.iter().copied(), columns).map_or(0, |(_, rows)| rows),
    };
    let spans = runs
        .iter()
        .flat_map(|run| trimmings(run))
        .filter(|span| fits(span) && (span.len() > 1 || longest.len() <= 2));
    let mut likely: Vec<(&[usize], usize)> = spans
        .map(|span| (span, agreeing(span)))
        .filter(|&(_, agreeing)| 2 * agreeing > rows.len())
        .collect();
    likely.sort_by_key(|&(span, agreeing)| std::cmp::Reverse((span.len(), agreeing)));

    let Some(&(widest, most)) = likely.first() else {
        let is_only_choice = runs.iter().filter(|run| run.len() > 1).count() <= 1;
        if is_only_choice
            && (rows.len() < ENOUGH_ROWS
                || given.allow_short
                || given.units.is_some()
                || given.values.is_some())
        {
            return Ok(longest.to_vec());
        }
        return Err(Unreadable(
            format!(
                "it is unclear which columns are the battlefields: most rows of {} have different totals",
                span_name(longest)
            ),
            REMEDY.into(),
        ));
    };
    // Columns elsewhere also add up, or fewer of these add up in clearly more rows, or an outer
    // column is one number all the way down, as a year would be.
    let is_rival = |&&(span, agreeing): &&(&[usize], usize)| {
        let is_inside = span.iter().all(|column| widest.contains(column));
        let is_constant = |&column: &usize| {
            rows[0].number_at(column) != Number::Count(0)
                && rows.iter().all(|row| row.number_at(column) == rows[0].number_at(column))
        };
        let drops_constants =
            widest.iter().filter(|column| !span.contains(column)).all(is_constant)
                && !span.iter().all(is_constant);
        if is_inside {
            rows.len() >= ENOUGH_ROWS && (drops_constants || 7 * agreeing > 7 * most + rows.len())
        } else {
            span.len() > 1 || widest.len() == 1
        }
    };
    match likely[1..].iter().find(is_rival) {
        Some((rival, _)) => Err(Unreadable(
            format!(
                "it is ambiguous which columns are the battlefields: {} or {}",
                span_name(widest),
                span_name(rival)
            ),
            REMEDY.into(),
        )),
        None => Ok(widest.to_vec()),
    }
}

/// The row above the first entry, and some rows that are full enough of numbers to be entries.
fn sample(sheet: &Sheet) -> (Option<&Row>, Vec<&Row>) {
    let mut fullness: Vec<usize> =
        sheet.rows.iter().map(Row::numeric_cells).filter(|&cells| cells > 0).collect();
    fullness.sort_unstable();
    let is_entry = |row: &Row| 2 * row.numeric_cells() > fullness[fullness.len() / 2];
    let header =
        sheet.rows.iter().take_while(|row| !is_entry(row)).max_by_key(|row| {
            (0..row.width()).filter(|&column| !row.text(column).is_empty()).count()
        });
    (
        header,
        sheet
            .rows
            .iter()
            .filter(|row| is_entry(row))
            .step_by(fullness.len().div_ceil(SAMPLE_ROWS))
            .collect(),
    )
}

/// The one set of headings that differ only in a number, such as `Castle 1` to `Castle 10`.
fn numbered_family(header: Option<&Row>, width: usize) -> Option<Vec<usize>> {
    let mut families: BTreeMap<String, Vec<(u32, usize)>> = BTreeMap::new();
    for column in 0..width {
        let heading = header?.text(column).to_lowercase();
        if let Some(number) = heading
            .split(|letter: char| !letter.is_ascii_digit())
            .find_map(|digits| digits.parse().ok())
        {
            families
                .entry(heading.chars().filter(|letter| letter.is_alphabetic()).collect())
                .or_default()
                .push((number, column));
        }
    }
    // `Castle 1 (1 point)` and `Castle 2 (2 points)` are in two families, and neither is whole.
    let mut families = families.into_values().filter(|family| family.len() > 1);
    let mut family = families.next().filter(|_| families.next().is_none())?;
    family.sort_unstable();
    family
        .iter()
        .zip(1..)
        .all(|(&(number, _), place)| number == place)
        .then(|| family.iter().map(|&(_, column)| column).collect())
}

fn has_word(heading: &str, words: &[&str]) -> bool {
    heading.to_lowercase().split([' ', '_', '-', '?', ':', '.']).any(|word| words.contains(&word))
}

/// Drops a first or last column that is the sum of its neighbours.
fn without_total<'a>(run: &'a [usize], rows: &[&Row]) -> &'a [usize] {
    let is_total = |sum: &[usize], parts: &[usize]| {
        parts.len() > 1
            && rows.len() > 1
            && 4 * rows
                .iter()
                .filter(|row| total(row, sum).is_some() && total(row, sum) == total(row, parts))
                .count()
                > 3 * rows.len()
    };
    let (body, last) = run.split_at(run.len() - 1);
    let (first, tail) = run.split_at(1);
    match () {
        () if (0..body.len().min(MOST_STRANGERS))
            .any(|skipped| is_total(last, &body[skipped..])) =>
        {
            body
        }
        () if is_total(first, tail) => tail,
        () => run,
    }
}

fn trimmings(run: &[usize]) -> impl Iterator<Item = &[usize]> {
    let ends =
        (0..=MOST_STRANGERS).flat_map(|front| (0..=MOST_STRANGERS).map(move |back| (front, back)));
    ends.filter(|(front, back)| front + back < run.len())
        .map(|(front, back)| &run[front..run.len() - back])
}

/// A column with an id's heading, or else the first before the battlefields that names most rows.
pub fn id(
    sheet: &Sheet,
    header: Option<&Row>,
    rows: &[Row],
    battlefields: &[usize],
) -> Option<usize> {
    let headed = |column: usize, words: &[&str]| {
        header.is_some_and(|header| has_word(header.text(column), words))
    };
    let by_heading = (0..header.map_or(0, Row::width))
        .find(|column| !battlefields.contains(column) && headed(*column, &ID_WORDS));
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let names_rows = |&column: &usize| {
        let is_time = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_digit())
                && text.matches([':', '/', '-', '.']).count() >= 2
        };
        let names: HashSet<&str> = rows
            .iter()
            .map(|row| row.text(column))
            .filter(|text| !text.is_empty() && !is_time(text))
            .collect();
        sheet.has_matchups || (!headed(column, &OTHER_WORDS) && 2 * names.len() >= rows.len())
    };
    by_heading.or_else(|| (0..*battlefields.iter().min()?).find(names_rows))
}

/// `A` for 0, and `AA` for 26.
pub fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

fn span_name(columns: &[usize]) -> String {
    format!("{}-{}", column_name(columns[0]), column_name(columns[columns.len() - 1]))
}

/// Reads `B-K`, `2-11` or `2,4,F-H` as columns from 0.
pub fn parse_columns(text: &str) -> Option<Vec<usize>> {
    let column = |name: &str| {
        let by_letters = || {
            name.bytes().try_fold(0u16, |column, letter| {
                column
                    .checked_mul(26)?
                    .checked_add(letter.is_ascii_alphabetic().then_some(u16::from(letter % 32))?)
            })
        };
        usize::from(name.parse().ok().or_else(by_letters)?).checked_sub(1)
    };
    let mut columns = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once(['-', ':']).unwrap_or((part, part));
        columns.extend(
            Some(column(first.trim())?..=column(last.trim())?).filter(|span| !span.is_empty())?,
        );
    }
    (columns.iter().collect::<HashSet<_>>().len() == columns.len()).then_some(columns)
}
