//! Text as a table, whatever separates its cells.

use super::MOST_ROWS;
use super::number::Thousands;
use super::sheet::{EntryRows, Row};
use csv::{ReaderBuilder, StringRecord};

/// Of equals the last is taken, so a comma wins a tie.
pub const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_BYTES: usize = 64 << 10;
const SAMPLE_LINES: usize = 20;

/// Enough of the start of a text to judge its form by.
pub fn sample(text: &str) -> &str {
    let lines = text.split_inclusive('\n').take(SAMPLE_LINES).map(str::len).sum();
    &text[..text.floor_char_boundary(SAMPLE_BYTES).max(lines)]
}

/// The table with the separator that finds the most numbers.
pub fn table(text: &str) -> EntryRows {
    let players = without_matchups(text);
    let text = players.unwrap_or(text);
    let found = |&separator: &u8| split(sample(text), separator).numbers();
    let separator = SEPARATORS.into_iter().max_by_key(found).unwrap_or(b',');
    EntryRows { has_matchups: players.is_some(), ..split(text, separator) }
}

pub fn split(text: &str, separator: u8) -> EntryRows {
    EntryRows { rows: rows(text, separator), separator: Some(separator), ..EntryRows::default() }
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

fn rows<'a>(mut text: &'a str, separator: u8) -> Vec<Row> {
    let reader = |text: &'a str| {
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes())
    };
    let thousands = Thousands::usual(Some(separator));
    let (mut rows, mut number) = (Vec::new(), 0);
    let mut records = reader(text);
    let (mut cells, mut start) = (StringRecord::new(), 0);
    while rows.len() <= MOST_ROWS && records.read_record(&mut cells).unwrap_or(false) {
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
        rows.extend(Row::new(number, &cells, thousands));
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
