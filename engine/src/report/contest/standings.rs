//! A contest's standings.

use super::{Reading, joined};
use crate::report::csv::{Sheet, number, text};
use crate::report::table::Table;
use crate::report::{Report, percent};
use blotto::Results;
use blotto::entries::Entries;
use notice::text::{grouped, shorten};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{self, Write};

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
        order.sort_by_key(|&entry| Reverse(key(entry)));
        let mut ranked = Vec::new();
        for equals in order.chunk_by(|&a, &b| key(a) == key(b)) {
            let rank = ranked.len() + 1;
            ranked.extend(equals.iter().map(|&entry| (rank, entry, results[entry])));
        }
        Self { reading, ranked, top }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Cow<'a, str>, usize, &[u32], Results)> {
        let Entries { field, labels, .. } = self.reading.entries;
        let width = field.battlefields.count();
        self.ranked.iter().map(move |&(rank, entry, results)| {
            (
                rank,
                labels[entry].id_or_row(),
                labels[entry].row,
                &field.counts[entry * width..][..width],
                results,
            )
        })
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let fixed =
            ["rank", "id", "row", "rejected", "wins", "ties", "losses", "score", "mean_points"]
                .map(String::from);
        let battlefields = (1..=self.reading.entries.field.battlefields.count())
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
            let id = bad.id.as_deref().unwrap_or_default();
            sheet.row([text(""), text(id), number(bad.row), text(&bad.reason)])?;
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
            let (id, points) = (shorten(&id, 40), format!("{:.3}", results.mean_points()));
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
