//! A contest's standings.

use super::{Placing, Reading};
use crate::report::csv::{Sheet, number, text};
use crate::report::table::Table;
use crate::report::{Report, merged};
use blotto::Results;
use blotto::entries::Label;
use notice::text::{grouped, shorten};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::io::{self, Write};

const HEADINGS: [&str; 9] =
    [">rank", "id", "allocation", ">wins", ">ties", ">losses", ">score?", ">mean points?", ">row?"];

pub struct ContestReport<'a> {
    pub(super) reading: Reading<'a>,
    /// Best first.
    pub(super) standings: Vec<(&'a Label, Placing<'a>)>,
    /// Each as if it alone had joined the field.
    tried: Vec<Placing<'a>>,
    top: usize,
}

impl<'a> ContestReport<'a> {
    pub fn new(
        reading: Reading<'a>,
        results: &[Results],
        tried: Vec<Placing<'a>>,
        top: usize,
    ) -> Self {
        let placings = reading.entries.field.allocations().zip(results);
        let placings =
            placings.map(|(allocation, &results)| Placing { rank: 0, allocation, results });
        let mut standings: Vec<_> = reading.entries.labels.iter().zip(placings).collect();
        let key = |(_, placing): &(_, Placing)| reading.ranking.key(placing.results);
        standings.sort_by_key(|standing| Reverse(key(standing)));
        let mut rank = 1;
        for equals in standings.chunk_by_mut(|a, b| key(a) == key(b)) {
            equals.iter_mut().for_each(|(_, placing)| placing.rank = rank);
            rank += equals.len();
        }
        Self { reading, standings, tried, top }
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let fixed =
            ["rank", "id", "row", "rejected", "wins", "ties", "losses", "score", "mean_points"]
                .map(String::from);
        let battlefields = (1..=self.reading.entries.field.battlefields.count())
            .map(|battlefield| format!("battlefield_{battlefield}"));
        let mut sheet =
            Sheet::new(out, &fixed.into_iter().chain(battlefields).collect::<Vec<_>>())?;
        for &(label, Placing { rank, allocation, results }) in &self.standings {
            let games = [results.wins, results.ties, results.losses].map(number);
            let means =
                [results.score(), results.mean_points()].map(|mean| number(format!("{mean:.6}")));
            sheet.row(
                [number(rank), text(label.id_or_row()), number(label.row), text("")]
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
        let mut table = Table::new(&HEADINGS);
        for (label, placing) in self.standings.iter().take(self.top) {
            let id = shorten(&label.id_or_row(), 40);
            table.row(placing.cells(Some(id)).chain([label.row.to_string()]));
        }
        let mut text = table.render();
        let more = self.standings.len().saturating_sub(self.top);
        if more > 0 {
            text += &format!("… and {} more: see --top, --csv or --json.\n", grouped(more));
        }
        if !self.tried.is_empty() {
            let mut table = Table::new(&[&HEADINGS[..1], &HEADINGS[2..8]].concat());
            self.tried.iter().for_each(|placing| table.row(placing.cells(None)));
            let entries = grouped(self.standings.len() + 1);
            text += &format!("\nTried, each as one of {entries} entries:\n{}", table.render());
        }
        self.reading.text_around(&text)
    }

    fn json(&self) -> Value {
        let standing = |(label, placing): &(&Label, Placing)| {
            let head = json!({ "rank": placing.rank, "id": label.id_or_row(), "row": label.row });
            merged(head, placing.json())
        };
        let mut document = self.reading.json();
        document["standings"] = self.standings.iter().map(standing).collect();
        if !self.tried.is_empty() {
            document["tried"] = self.tried.iter().map(Placing::json).collect();
        }
        document
    }
}
