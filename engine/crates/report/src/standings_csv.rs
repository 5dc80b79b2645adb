//! `standings.csv`: a row for everyone who entered.

use super::{board_ranking, scores};
use course::csv_writer::{CsvCell, CsvWriter, number, text};
use judge::store::Entry;
use judge::tournament::standings::{Ranking, Standings};
use std::io::{self, Write};

pub fn write(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let results = match standings.ranking {
        Ranking::Players(_) => scores::COLUMNS,
        Ranking::Boards(_) => board_ranking::COLUMNS,
    };
    let headings = [&["rank", "name", "status", "reason", "hash"], results, &["path"]].concat();
    let references = standings.terms.format.references().iter();
    let against = references.map(|reference| format!("against_{}", reference.name));
    let headings = headings.into_iter().map(text).chain(against.map(text));
    let headings: Vec<_> =
        headings.map(|(CsvCell::Text(cell) | CsvCell::Number(cell))| cell).collect();
    let mut sheet = CsvWriter::new(out, &headings)?;

    let status = if standings.is_finished() { "ranked" } else { "provisional" };
    let mut write = |rank: Option<usize>,
                     entry: &Entry,
                     results: Vec<CsvCell>,
                     against: Vec<CsvCell>| {
        let status = if entry.exclusion.is_none() { status } else { "excluded" };
        let who = [&entry.name, status, entry.reason(), &entry.hash].map(text);
        let start = [rank.map_or(text(""), number)].into_iter().chain(who);
        sheet.row(start.chain(results).chain([text(entry.path.to_string_lossy())]).chain(against))
    };
    match &standings.ranking {
        Ranking::Players(players) => players.rows.iter().try_for_each(|row| {
            let against = row.against.iter().map(|[ours, _]| scores::share(ours.score()));
            write(row.rank, &row.entry, scores::cells(row), against.collect())
        })?,
        Ranking::Boards(rows) => rows.iter().try_for_each(|row| {
            write(row.rank, &row.entry, board_ranking::cells(row), Vec::new())
        })?,
    }
    for entry in &standings.excluded {
        write(None, entry, results.iter().map(|_| text("")).collect(), Vec::new())?;
    }
    sheet.finish()
}
