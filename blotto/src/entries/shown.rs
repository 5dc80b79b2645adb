//! Which columns hold what entrants are called in public. Where that is not sure, none is shown.

use super::headings::has_word;
use super::id::is_an_address;
use super::sheet::{EntryRows, Row};
use super::{Given, SAMPLE_ROWS, Unreadable, column_name};

/// From the most surely meant for publishing.
const KINDS: [&[&str]; 3] = [
    &["nickname", "alias", "pseudonym", "display", "handle", "screen", "leaderboard"],
    &["name", "naam", "namn", "navn", "nom", "nombre", "nome"],
    &[
        "player",
        "entrant",
        "entry",
        "team",
        "who",
        "participant",
        "competitor",
        "contestant",
        "bot",
        "spieler",
        "student",
    ],
];
const PRIVATE: [&str; 17] = [
    "not",
    "never",
    "won't",
    "private",
    "confidential",
    "internal",
    "legal",
    "id",
    "number",
    "no",
    "user",
    "login",
    "email",
    "mail",
    "recipient",
    "file",
    "parent",
];
pub const FIRST: [&str; 3] = ["first", "given", "forename"];
pub const LAST: [&str; 3] = ["last", "family", "surname"];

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
        let column = sheet.column_written_at(written);
        if rows.iter().all(|row| row.text(column).is_empty()) {
            let cause = format!("there are no names in column {}", column_name(written));
            return Err(Unreadable::new(cause, "check --name-column, or leave it out"));
        }
        return Ok(vec![column]);
    }
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let cells = |column: usize| {
        rows.iter().map(move |row| row.text(column)).filter(|text| !text.is_empty())
    };
    let is_mostly = |column: usize, is_so: fn(&str) -> bool| {
        2 * cells(column).filter(|it| is_so(it)).count() > cells(column).count()
    };
    let heading = |column: usize| header.map_or("", |header| header.text(column));
    let is_public = |&column: &usize| {
        // "Nickname (not your real name)" is no warning.
        let is_an_alias =
            has_word(heading(column).split(['(', ',']).next().unwrap_or_default(), KINDS[0])
                && !has_word(heading(column), &["published", "private"]);
        !battlefields.contains(&column)
            && is_mostly(column, is_words)
            && (is_an_alias
                || !(has_word(heading(column), &PRIVATE) || is_mostly(column, is_issued)))
    };
    let public: Vec<usize> =
        (0..header.map_or(0, Row::width).min(2000)).filter(is_public).collect();
    let headed = |words: &[&str]| {
        public
            .iter()
            .copied()
            .rev()
            .filter(|&it| has_word(heading(it), words))
            .max_by_key(|&it| cells(it).count())
    };
    let both = headed(&FIRST).zip(headed(&LAST)).filter(|(first, last)| first != last);
    let one = |words| headed(words).map(|column| vec![column]);
    let by_heading = one(KINDS[0])
        .or(both.map(|(first, last)| vec![first, last]))
        .or_else(|| one(KINDS[1]))
        .or_else(|| one(KINDS[2]));
    // With no heading to go by, as in the scorer's input, the ids are all that there is.
    let is_bare = |&ids: &usize| heading(ids).is_empty() && !is_mostly(ids, is_issued);
    Ok(by_heading.unwrap_or_else(|| Vec::from_iter(ids.filter(is_bare))))
}

fn is_words(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !is_an_address(text)
}

/// Such as `s12345` or `abc1234`, which a university gives out.
fn is_issued(text: &str) -> bool {
    !text.contains(' ') && text.chars().filter(char::is_ascii_digit).count() >= 4
}
