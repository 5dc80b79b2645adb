//! What entrants are called in anything that may be published.

use super::Reading;
use notice::text::{printable, shorten};
use std::collections::HashMap;

const LONGEST_NAME: usize = 80;
/// A word with this many digits may be a student's number.
const DIGITS_OF_AN_ID: usize = 6;

pub struct PublicNames<'a> {
    reading: &'a Reading<'a>,
    shows_emails: bool,
    /// How many entries have each name.
    uses: HashMap<String, usize>,
}

impl<'a> PublicNames<'a> {
    pub fn new(reading: &'a Reading, shows_emails: bool) -> Self {
        let mut names = Self { reading, shows_emails, uses: HashMap::new() };
        for label in &reading.entries.labels {
            *names.uses.entry(names.plain(&label.id, &label.name)).or_default() += 1;
        }
        names
    }

    /// Empty if there is nothing to show.
    pub fn plain(&self, id: &Option<String>, name: &Option<String>) -> String {
        let address = id.as_deref().filter(|id| self.shows_emails && id.contains('@'));
        let name = address.or(name.as_deref()).unwrap_or_default();
        let name = if self.shows_emails { name.to_owned() } else { without_emails(name) };
        let is_shown = |word: &&str| {
            self.reading.given.name_column.is_some()
                || word.chars().filter(char::is_ascii_digit).count() < DIGITS_OF_AN_ID
        };
        printable(&shorten(
            &name.split(' ').filter(is_shown).collect::<Vec<_>>().join(" "),
            LONGEST_NAME,
        ))
    }

    /// No two entries have the same.
    pub fn of(&self, label: &blotto::entries::Label) -> String {
        match self.plain(&label.id, &label.name) {
            name if name.is_empty() => format!("row {}", label.row),
            name if self.uses[&name] > 1 => format!("{name} (row {})", label.row),
            name => name,
        }
    }
}

/// Drops each word with an `@` after its start. A handle such as `@ann` is no address.
fn without_emails(text: &str) -> String {
    let is_address = |word: &str| {
        word.trim_start_matches(|letter: char| !letter.is_alphanumeric()).contains('@')
    };
    let text = if text.contains(['@', '＠']) {
        closed_up(text).replace('<', " <")
    } else {
        text.to_owned()
    };
    text.split_whitespace().filter(|word| !is_address(word)).collect::<Vec<_>>().join(" ")
}

/// Takes the stray spaces out of `ann @ x.org`.
fn closed_up(text: &str) -> String {
    let mut pieces = text.split(['@', '＠']);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |mut closed, rest| {
        let is_domain = rest.split_whitespace().next().is_some_and(|word| word.contains('.'));
        closed.truncate(if is_domain { closed.trim_end().len() } else { closed.len() });
        closed + "@" + if is_domain { rest.trim_start() } else { rest }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_goes_however_it_is_set_off() {
        for (text, public) in [
            ("ann@x.org", ""),
            ("Ann Lee <ann.lee+1@x.org>", "Ann Lee"),
            ("Ann\n(mailto:ann@x) and bo@y.org;cy@z.org", "Ann and"),
            ("ann @ x.org bo@ y.org cy ＠z.org", ""),
            ("Di Wu<di@x.org>", "Di Wu"),
            ("@ann (@bo) @ home", "@ann (@bo) @ home"),
        ] {
            assert_eq!(without_emails(text), public);
        }
    }
}
