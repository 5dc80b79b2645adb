//! What a header's words say about its columns.

use super::sheet::Row;
use std::collections::BTreeMap;

const ID_WORDS: [&str; 10] =
    ["id", "name", "player", "entrant", "entry", "team", "username", "student", "email", "#"];
const OTHER_WORDS: [&str; 9] =
    ["total", "sum", "timestamp", "time", "date", "age", "year", "score", "rank"];

pub fn names_an_id(heading: &str) -> bool {
    has_word(heading, &ID_WORDS)
}

/// Neither an id nor a battlefield.
pub fn names_something_else(heading: &str) -> bool {
    has_word(heading, &OTHER_WORDS)
}

fn has_word(heading: &str, words: &[&str]) -> bool {
    heading.to_lowercase().split([' ', '_', '-', '?', ':', '.']).any(|word| words.contains(&word))
}

/// The one set of headings that differ only in a number, such as `Castle 1` to `Castle 10`.
pub fn numbered_family(header: &Row, width: usize) -> Option<Vec<usize>> {
    let mut families: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for column in (0..width).filter(|&column| number_in(header.text(column)).is_some()) {
        let heading = header.text(column).to_lowercase();
        let letters = heading.chars().filter(|letter| letter.is_alphabetic()).collect();
        families.entry(letters).or_default().push(column);
    }
    let mut families = families.into_values().filter(|family| family.len() > 1);
    in_numbered_order(header, &families.next().filter(|_| families.next().is_none())?)
}

/// The columns by their headings' numbers, if those are 1, 2, 3 and so on in some order.
pub fn in_numbered_order(header: &Row, columns: &[usize]) -> Option<Vec<usize>> {
    let number = |&column: &usize| number_in(header.text(column));
    let mut columns = columns.to_vec();
    columns.sort_by_key(number);
    columns.iter().zip(1..).all(|(column, place)| number(column) == Some(place)).then_some(columns)
}

fn number_in(heading: &str) -> Option<u32> {
    heading.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}
