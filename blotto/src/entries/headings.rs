//! What a header's words say about its columns.

use super::number::Number;
use super::sheet::Row;
use std::collections::BTreeMap;

const ID_WORDS: [&str; 10] =
    ["id", "name", "player", "entrant", "entry", "team", "username", "student", "email", "#"];
const OTHER_WORDS: [&str; 13] = [
    "total",
    "sum",
    "timestamp",
    "time",
    "date",
    "age",
    "year",
    "score",
    "rank",
    "duration",
    "progress",
    "status",
    "finished",
];
/// The other words that may head the first column, when the rest are headed by numbers.
const LABEL_WORDS: &str = "address alias army battlefield bot castle competitor contestant e field \
    first fort front full handle index last mail naam namn navn nickname no nom nombre nome number \
    participant point spieler strategy submission tower user value weight who worth your";
/// A column is judged by this many rows below its heading.
pub const ROWS_BELOW: usize = 20;

pub fn names_an_id(heading: &str) -> bool {
    has_word(heading, &ID_WORDS)
}

/// Neither an id nor a battlefield.
pub fn names_something_else(heading: &str) -> bool {
    has_word(heading, &OTHER_WORDS)
}

pub fn has_word(heading: &str, words: &[&str]) -> bool {
    words_of(&heading.to_lowercase()).any(|word| words.contains(&word))
}

fn words_of(heading: &str) -> impl Iterator<Item = &str> {
    heading.split([' ', '_', '-', '?', ':', '.', '(', ')', ',']).filter(|word| !word.is_empty())
}

/// Heads the units that were not spent, with which every row adds up.
pub fn names_a_remainder(heading: &str) -> bool {
    has_word(
        heading,
        &["left", "leftover", "remainder", "remaining", "rest", "spare", "unspent", "unused"],
    )
}

/// Whether an id is rather the label of a spreadsheet's last line.
pub fn names_a_summary(id: &str) -> bool {
    ["average", "mean", "median"].iter().any(|word| id.eq_ignore_ascii_case(word))
}

/// Made wholly of a heading's words: `Your name` is, and `Team Rocket` is not.
fn is_a_label(text: &str) -> bool {
    let is_known = |word: &str| {
        let mut known = LABEL_WORDS.split(' ').chain(ID_WORDS).chain(OTHER_WORDS);
        known.any(|known| word == known || word.strip_suffix('s') == Some(known))
    };
    let text = text.to_lowercase().replace(['/', '\\'], " ");
    words_of(&text).any(|word| word.len() > 1 || word == "#") && words_of(&text).all(is_known)
}

/// Whether the first of the rows has a label in this column, and no row below has, but for a total.
pub fn is_labelled(rows: &[Row], column: usize) -> bool {
    let mut texts = rows.iter().take(ROWS_BELOW).map(|row| row.text(column));
    texts.next().is_some_and(is_a_label)
        && !texts.any(|text| is_a_label(text) && !names_something_else(text))
}

/// Whether the first of the rows is a label and then the battlefields' numbers or values, in order.
pub fn is_a_header_of_numbers(rows: &[Row]) -> bool {
    let [row, _, ..] = rows else { return false };
    let counts = (0..row.width()).filter_map(|column| match row.number_at(column) {
        Number::Count(count) => Some(count),
        _ => None,
    });
    row.filled().next().is_some_and(|(column, _)| is_labelled(rows, column))
        && counts.clone().count() > 1
        && (counts.clone().is_sorted_by(|a, b| a < b) || counts.is_sorted_by(|a, b| a > b))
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

pub fn number_in(heading: &str) -> Option<u32> {
    heading.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}
