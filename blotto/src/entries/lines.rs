//! A text that is no table: each line has a list, perhaps after a name.

use super::list::{self, CLOSING, Line, OPENING};
use super::number::Thousands;
use super::sheet::{EntryRows, Row, median};
use super::{Given, MOST_ROWS, SAMPLE_ROWS, Unreadable, columns_name, list_column};
use std::iter::repeat;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// More cells than this before a list are kept as one.
const MOST_BEFORE: usize = 16;

pub fn sheet(text: &str, given: &Given) -> Result<EntryRows, Unreadable> {
    let sample: Vec<Line> = text.lines().filter_map(Line::parse).take(SAMPLE_ROWS).collect();
    let has_names = sample.iter().any(|line| !name(line.before).is_empty());
    let before = median(sample.iter().map(cells_before)).clamp(usize::from(has_names), MOST_BEFORE);
    // Brackets say where a list ends. Bare numbers are columns, of which one may be an id or a total.
    let is_bracketed = 2 * sample.iter().filter(|line| line.is_bracketed).count() > sample.len();
    let length = median(sample.iter().map(|line| list::items(line.list).len()));
    let stays_whole = match &given.columns {
        Some(named) if is_bracketed && *named != [before] => {
            check_covers(named, &Vec::from_iter(before..before + length))?;
            false
        }
        _ => is_bracketed,
    };

    let row = |(text, number): (&str, usize)| {
        let cells: Vec<&str> = match Line::parse(text) {
            None => text.splitn(before + 1, SEPARATORS).collect(),
            Some(line) => {
                let names = name(line.before).splitn(before, SEPARATORS).chain(repeat(""));
                let counts = if stays_whole { vec![line.list] } else { list::items(line.list) };
                names.take(before).chain(counts).chain([remark(line.after)]).collect()
            }
        };
        Row::new(number, cells, Thousands::default())
    };
    let rows = text.lines().zip(1..).filter_map(row).take(MOST_ROWS + 1).collect();
    let sheet = EntryRows { rows, ..EntryRows::default() };
    if stays_whole { list_column::spread(&sheet, before) } else { Ok(sheet) }
}

fn check_covers(named: &[usize], list: &[usize]) -> Result<(), Unreadable> {
    if named.len() == list.len() && named.iter().all(|column| list.contains(column)) {
        return Ok(());
    }
    let (named, list) = (columns_name(named), columns_name(list));
    Err(Unreadable::new(
        format!("--columns {named} cuts through the lists in brackets, which fill {list}"),
        "leave out --columns, or give --units as well to take the cells as they are",
    ))
}

/// In `9:00,ann,[1,2,7]`, two cells of a table come before the list.
fn cells_before(line: &Line) -> usize {
    let is_table =
        line.before.trim_end_matches(OPENING).trim_end_matches([' ', '"']).ends_with(SEPARATORS);
    if is_table { name(line.before).split(SEPARATORS).count() } else { 0 }
}

fn name(before: &str) -> &str {
    let is_edge =
        |letter: char| letter.is_whitespace() || OPENING.contains(&letter) || letter == '"';
    let is_link = |letter: char| SEPARATORS.contains(&letter) || ":=-–—".contains(letter);
    let name = before.trim_end_matches(|letter| is_edge(letter) || is_link(letter));
    name.trim_start_matches([' ', '"'])
}

fn remark(after: &str) -> &str {
    after.trim_start_matches(|letter: char| {
        CLOSING.contains(&letter) || SEPARATORS.contains(&letter) || " \"".contains(letter)
    })
}
