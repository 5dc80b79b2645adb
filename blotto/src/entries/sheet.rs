//! Text as rows of cells, whatever separates them.

use super::{MOST_UNITS, Unreadable};
use csv::{ReaderBuilder, StringRecord};

/// The separator is chosen from this much of the text.
const SAMPLE_BYTES: usize = 64 << 10;

pub struct Sheet {
    /// Without the empty ones.
    pub rows: Vec<Row>,
    /// It is the scorer's input, whose first column is always the id.
    pub has_matchups: bool,
}

pub struct Row {
    /// From 1, as a spreadsheet shows it: empty rows count, and a cell of several lines does not.
    pub number: usize,
    cells: StringRecord,
    numbers: Vec<Number>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Count(u32),
    Fraction,
    Negative,
    Huge,
    Not,
}

impl Row {
    pub fn width(&self) -> usize {
        self.numbers.len()
    }

    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    pub fn number_at(&self, column: usize) -> Number {
        self.numbers.get(column).copied().unwrap_or(Number::Not)
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.number_at(column) != Number::Not
    }

    pub fn numeric_cells(&self) -> usize {
        self.numbers.iter().filter(|&&number| number != Number::Not).count()
    }
}

impl Sheet {
    pub fn parse(text: &str, most_rows: usize) -> Result<Self, Unreadable> {
        // Of the bytes that open an .xls file, only the third reads the same in every encoding.
        if text.starts_with("PK\x03\x04") || text.chars().nth(2) == Some('\x11') {
            return Err(Unreadable::new(
                "this is a workbook, and not a text file",
                "save the sheet as CSV",
            ));
        }
        let players = without_matchups(text);
        let text = players.unwrap_or(text);
        let sample = &text[..(0..=SAMPLE_BYTES.min(text.len()))
            .rfind(|&end| text.is_char_boundary(end))
            .unwrap_or(0)];
        let numbers_found = |&separator: &u8| {
            rows(sample, separator, most_rows).iter().map(Row::numeric_cells).sum::<usize>()
        };
        // The last of equals is taken, so a comma wins a tie.
        let separator =
            [b'|', b'\t', b';', b','].into_iter().max_by_key(numbers_found).unwrap_or(b',');

        let rows = rows(text, separator, most_rows + 1);
        if rows.len() > most_rows {
            return Err(Unreadable::new(
                "the file has more than the limit of 2,000,000 rows",
                "split the contest",
            ));
        }
        if rows.iter().all(|row| row.numeric_cells() == 0) {
            return Err(Unreadable::new(
                "the file has no entries",
                "give each entry a row, with commas, semicolons or tabs between its counts",
            ));
        }
        Ok(Self { rows, has_matchups: players.is_some() })
    }
}

/// The players, if the text is the scorer's input and has matchups.
fn without_matchups(text: &str) -> Option<&str> {
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
    let blank = line_ends
        .into_iter()
        .find(|&at| text[at + 1..].trim_start_matches([' ', '\t']).starts_with('\n'))?;
    let (players, matchups) = text.split_at(blank);
    let first_id = matchups.split_whitespace().next()?;
    let are_pairs = matchups
        .lines()
        .all(|line| !line.contains(',') && [0, 2].contains(&line.split_whitespace().count()));
    (are_pairs
        && players.lines().any(|line| line.split_once(',').is_some_and(|(id, _)| id == first_id)))
    .then_some(players)
}

fn rows<'a>(mut text: &'a str, separator: u8, most: usize) -> Vec<Row> {
    let reader = |text: &'a str| {
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes())
    };
    let (mut rows, mut number) = (Vec::new(), 0);
    let mut records = reader(text);
    let (mut cells, mut start) = (StringRecord::new(), 0);
    while rows.len() < most && records.read_record(&mut cells).unwrap_or(false) {
        let end = records.position().byte() as usize;
        let raw = text[start..end].trim_start_matches('\n');
        number += 1 + (end - start - raw.len());
        start = end;
        // A quote that is never closed would swallow the entries below it, so it ends with its line.
        if let Some((line, _)) =
            raw.trim_end().split_once('\n').filter(|_| !is_well_quoted(raw, separator))
        {
            cells = line.split(char::from(separator)).collect();
            (text, start) = (&text[end - raw.len() + line.len() + 1..], 0);
            records = reader(text);
        }
        if cells.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(Row {
                number,
                numbers: cells.iter().map(|cell| read_number(cell, separator)).collect(),
                cells: cells.clone(),
            });
        }
    }
    rows
}

/// Whether every cell that opens with a quote closes with one, at its end.
fn is_well_quoted(record: &str, separator: u8) -> bool {
    let mut rest = record.trim_end().as_bytes();
    while !rest.is_empty() {
        if rest[0] == b'"' {
            // A doubled quote closes and opens again.
            while let Some(inside) = rest.strip_prefix(b"\"") {
                let Some(close) = memchr::memchr(b'"', inside) else { return false };
                rest = &inside[close + 1..];
            }
            if rest.iter().find(|&&byte| byte != b' ').is_some_and(|&next| next != separator) {
                return false;
            }
        }
        rest = memchr::memchr(separator, rest).map_or(&[], |at| &rest[at + 1..]);
    }
    true
}

fn read_number(cell: &str, separator: u8) -> Number {
    if let Ok(count @ ..=MOST_UNITS) = cell.parse() {
        return Number::Count(count);
    }
    // Spreadsheets mark text with an apostrophe, and a space before a quote keeps it in the cell.
    let cell = cell.trim().trim_matches(['"', '\'']);
    if !cell.bytes().any(|byte| byte.is_ascii_digit()) || cell.len() > 40 {
        return Number::Not;
    }
    // Where commas do not separate the cells, they are the decimal mark.
    let is_grouped = separator == b','
        && cell
            .split(',')
            .skip(1)
            .all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    match cell.replace(',', if is_grouped { "" } else { "." }).replace('−', "-").parse::<f64>() {
        Err(_) => Number::Not,
        Ok(..0.0) => Number::Negative,
        Ok(number) if number > f64::from(MOST_UNITS) => Number::Huge,
        Ok(number) if number.fract() != 0.0 => Number::Fraction,
        Ok(number) => Number::Count(number as u32),
    }
}
