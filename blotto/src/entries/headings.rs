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
    let mut families: BTreeMap<String, Vec<(u32, usize)>> = BTreeMap::new();
    for column in 0..width {
        let heading = header.text(column).to_lowercase();
        let mut numerals = heading.split(|letter: char| !letter.is_ascii_digit());
        if let Some(number) = numerals.find_map(|digits| digits.parse().ok()) {
            let letters = heading.chars().filter(|letter| letter.is_alphabetic()).collect();
            families.entry(letters).or_default().push((number, column));
        }
    }
    // `Castle 1 (1 point)` and `Castle 2 (2 points)` are in two families, and neither is whole.
    let mut families = families.into_values().filter(|family| family.len() > 1);
    let mut family = families.next().filter(|_| families.next().is_none())?;
    family.sort_unstable();
    let is_whole = family.iter().zip(1..).all(|(&(number, _), place)| number == place);
    is_whole.then(|| family.iter().map(|&(_, column)| column).collect())
}
