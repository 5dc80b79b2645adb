//! A Blotto contest's standings, and the allocation that beats its field.

use super::csv::{Sheet, number, text};
use super::table::Table;
use super::{Report, percent};
use crate::text::{counted, grouped, printable};
use blotto::beat::Best;
use blotto::entries::{Entries, Given, column_name};
use blotto::{Ranking, Results};
use serde_json::{Value, json};
use std::io::{self, Write};

/// How a file was read, which both commands must say.
pub struct Reading<'a> {
    pub entries: &'a Entries,
    pub given: &'a Given,
    pub ranking: Ranking,
}

pub fn joined(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

impl Reading<'_> {
    fn ranking_name(&self) -> &'static str {
        match self.ranking {
            Ranking::Score => "score",
            Ranking::Wins => "wins",
            Ranking::Points => "points",
        }
    }

    fn summary(&self) -> String {
        let Entries { field, labels, rejected, columns, id_column, first_row } = self.entries;
        let spans = columns.chunk_by(|a, b| a + 1 == *b).map(|span| match span {
            [first, .., last] => format!("{}-{}", column_name(*first), column_name(*last)),
            _ => column_name(span[0]),
        });
        let source = |is_given: bool, assumed: &str| {
            if is_given { String::new() } else { format!(" (assumed: {assumed})") }
        };
        format!(
            "Entries: {} valid and {} left out, from row {first_row} on\nColumns: battlefields in {}, ids {}\nValues: {}{}\nUnits: {}{}{}\nRanked by: {}\n",
            grouped(labels.len()),
            grouped(rejected.len()),
            spans.collect::<Vec<_>>().join(","),
            id_column.map_or("by row".to_owned(), |column| format!("in {}", column_name(column))),
            crate::text::shorten(&joined(field.battlefields.values()), 60),
            source(self.given.values.is_some(), "set them with --values"),
            if self.given.allow_short { "up to " } else { "" },
            field.units,
            source(self.given.units.is_some(), "the most common total; set it with --units"),
            self.ranking_name(),
        )
    }

    /// The result goes last, where it is still on the screen after many rejected rows.
    fn text_around(&self, result: &str) -> String {
        let rejected = self
            .entries
            .rejected
            .iter()
            .map(|bad| format!("Left out: row {} {}\n", bad.row, printable(&bad.reason)));
        let gap = if self.entries.rejected.is_empty() { "" } else { "\n" };
        format!("{}{gap}{}\n{result}", rejected.collect::<String>(), self.summary())
    }

    fn json(&self) -> Value {
        let entries = self.entries;
        json!({
            "values": entries.field.battlefields.values(),
            "units": entries.field.units,
            "ranked_by": self.ranking_name(),
            "columns": entries.columns.iter().map(|column| column + 1).collect::<Value>(),
            "id_column": entries.id_column.map(|column| column + 1),
            "rejected": entries.rejected,
        })
    }
}

pub struct ContestReport<'a> {
    reading: Reading<'a>,
    /// Each entry's rank, index and results, best first.
    ranked: Vec<(usize, usize, Results)>,
    top: usize,
}

impl<'a> ContestReport<'a> {
    pub fn new(reading: Reading<'a>, results: &[Results], top: usize) -> Self {
        let key = |entry: usize| reading.ranking.key(results[entry]);
        let mut order: Vec<usize> = (0..results.len()).collect();
        order.sort_by_key(|&entry| std::cmp::Reverse(key(entry)));
        let mut ranked = Vec::new();
        for equals in order.chunk_by(|&a, &b| key(a) == key(b)) {
            let rank = ranked.len() + 1;
            ranked.extend(equals.iter().map(|&entry| (rank, entry, results[entry])));
        }
        Self { reading, ranked, top }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &str, usize, &[u32], Results)> {
        let Entries { field, labels, .. } = self.reading.entries;
        let width = field.battlefields.count();
        self.ranked.iter().map(move |&(rank, entry, results)| {
            (
                rank,
                &*labels[entry].0,
                labels[entry].1,
                &field.counts[entry * width..][..width],
                results,
            )
        })
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let fixed =
            ["rank", "id", "row", "rejected", "wins", "ties", "losses", "score", "mean_points"]
                .map(String::from);
        let battlefields = (1..=self.reading.entries.columns.len())
            .map(|battlefield| format!("battlefield_{battlefield}"));
        let mut sheet =
            Sheet::new(out, &fixed.into_iter().chain(battlefields).collect::<Vec<_>>())?;
        for (rank, id, row, allocation, results) in self.rows() {
            let games = [results.wins, results.ties, results.losses].map(number);
            let means =
                [results.score(), results.mean_points()].map(|mean| number(format!("{mean:.6}")));
            sheet.row(
                [number(rank), text(id), number(row), text("")]
                    .into_iter()
                    .chain(games)
                    .chain(means)
                    .chain(allocation.iter().map(number)),
            )?;
        }
        for bad in &self.reading.entries.rejected {
            sheet.row([text(""), text(""), number(bad.row), text(&bad.reason)])?;
        }
        sheet.finish()
    }
}

impl Report for ContestReport<'_> {
    fn text(&self) -> String {
        let mut table = Table::new(&[
            ">rank",
            "id",
            "allocation",
            ">wins",
            ">ties",
            ">losses",
            ">score?",
            ">mean points?",
            ">row?",
        ]);
        for (rank, id, row, allocation, results) in self.rows().take(self.top) {
            let [wins, ties, losses] = [results.wins, results.ties, results.losses].map(grouped);
            let (id, points) =
                (crate::text::shorten(id, 40), format!("{:.3}", results.mean_points()));
            table.row([
                rank.to_string(),
                id,
                joined(allocation),
                wins,
                ties,
                losses,
                percent(results.score()),
                points,
                row.to_string(),
            ]);
        }
        let more = self.ranked.len().saturating_sub(self.top);
        let more = if more == 0 {
            String::new()
        } else {
            format!("… and {} more: see --top, --csv or --json.\n", grouped(more))
        };
        self.reading.text_around(&(table.render() + &more))
    }

    fn json(&self) -> Value {
        let row = |(rank, id, row, allocation, results): (_, _, _, _, Results)| {
            json!({
                "rank": rank, "id": id, "row": row, "allocation": allocation,
                "wins": results.wins, "ties": results.ties, "losses": results.losses,
                "score": results.score(), "mean_points": results.mean_points(),
            })
        };
        let mut document = self.reading.json();
        document["standings"] = self.rows().map(row).collect();
        document
    }
}

pub struct BeatReport<'a> {
    pub reading: Reading<'a>,
    pub best: Best,
}

impl BeatReport<'_> {
    fn is_proven(&self) -> bool {
        self.reading.ranking.key(self.best.results) == self.best.bound
    }

    /// In the terms of the ranking: a score, a number of wins, or mean points.
    fn bound(&self) -> f64 {
        let games =
            if self.reading.ranking == Ranking::Wins { 1 } else { self.best.results.games() };
        self.best.bound as f64 / 2.0 / f64::from(games)
    }
}

impl Report for BeatReport<'_> {
    fn text(&self) -> String {
        let results = self.best.results;
        let proof = match (self.is_proven(), self.reading.ranking) {
            (true, _) => {
                format!("Proven: no allocation does better by {}.", self.reading.ranking_name())
            }
            (false, Ranking::Wins) => format!(
                "Not proven: the search was stopped. None can have more than {} wins.",
                self.bound()
            ),
            (false, _) => format!(
                "Not proven: the search was stopped. None can score more than {}.",
                percent(self.bound())
            ),
        };
        self.reading.text_around(&format!(
            "Best allocation: {}\n{}, {} and {} lost: a score of {}, with {:.3} mean points.\n{proof}\n",
            joined(&self.best.allocation),
            counted(results.wins, "win"),
            counted(results.ties, "tie"),
            grouped(results.losses),
            percent(results.score()),
            results.mean_points(),
        ))
    }

    fn json(&self) -> Value {
        let results = self.best.results;
        let found = json!({
            "allocation": self.best.allocation,
            "wins": results.wins, "ties": results.ties, "losses": results.losses,
            "score": results.score(), "mean_points": results.mean_points(),
            "proven": self.is_proven(), "bound": self.bound(),
        });
        super::merged(found, self.reading.json())
    }
}
