//! The page that an organiser publishes.

use super::ContestReport;
use crate::report::page::CONTEST;
use blotto::entries::column_name;
use notice::text::{printable, shorten};
use serde_json::{Value, json};
use std::io::{self, Write};

const LONGEST_NAME: usize = 80;

impl ContestReport<'_> {
    pub fn write_page(&self, shows_emails: bool, out: &mut dyn Write) -> io::Result<()> {
        let public = |text: &str, stand_in| {
            if shows_emails { text.to_owned() } else { without_emails(text, stand_in) }
        };
        // An id that is only an address gives way to the entrant's name, if the sheet has one.
        let name = |id: &Option<String>, name: &Option<String>| {
            let mut names = id.iter().chain(name).map(|text| public(text, ""));
            names.find(|name| !name.is_empty()).map(|name| printable(&shorten(&name, LONGEST_NAME)))
        };
        let (reading, entries) = (&self.reading, self.reading.entries);
        let standings = self.standings.iter().map(|(label, placing)| {
            let mut entry = placing.json();
            let name = name(&label.id, &label.name).unwrap_or(format!("row {}", label.row));
            (entry["name"], entry["row"]) = (name.into(), label.row.into());
            entry
        });
        let left_out = entries.rejected.iter().map(|bad| {
            let name = name(&bad.id, &bad.name).unwrap_or_default();
            json!({ "row": bad.row, "name": name, "reason": public(&bad.reason, "…") })
        });
        let data = json!({
            "values": entries.field.battlefields.values(),
            "units": entries.field.units,
            "allows_short": reading.given.allow_short,
            "keeps_last": reading.given.keep_last,
            "ranked_by": reading.ranking_name(),
            "scoring": reading.rules_sentence(),
            "standings": standings.collect::<Value>(),
            "left_out": left_out.collect::<Value>(),
        });
        CONTEST.write(&data, out)
    }

    /// Says what the page shows in place of ids that are addresses, if there are any.
    pub fn stand_ins(&self) -> Option<String> {
        let entries = self.reading.entries;
        let mut ids = entries.labels.iter().filter_map(|label| label.id.as_deref());
        ids.any(|id| without_emails(id, "").is_empty()).then(|| {
            let shown = entries.name_column.map_or("row numbers".to_owned(), |column| {
                format!("the names in column {}", column_name(column))
            });
            format!(
                "In place of email addresses, the page has {shown}. --id-column chooses another."
            )
        })
    }
}

/// Replaces each word with an `@` after its start. A handle such as `@ann` is no address.
fn without_emails(text: &str, stand_in: &str) -> String {
    let is_address = |word: &str| {
        word.trim_start_matches(|letter: char| !letter.is_alphanumeric()).contains('@')
    };
    let text = if text.contains(['@', '＠']) {
        closed_up(text).replace('<', " <")
    } else {
        text.to_owned()
    };
    let words = text.split_whitespace().map(|word| if is_address(word) { stand_in } else { word });
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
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
            assert_eq!(without_emails(text, ""), public);
        }
    }
}
