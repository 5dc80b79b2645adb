//! A contest's standings.

use super::public::PublicNames;
use super::{Placing, Reading};
use crate::stream::WithList;
use crate::table::Table;
use crate::{Report, merged};
use blotto::Results;
use blotto::entries::Label;
use course::csv_writer::{CsvWriter, number, text};
use notice::text::{grouped, shorten};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::io::{self, Write};
use std::rc::Rc;

const HEADINGS: [&str; 9] = [
    ">rank",
    "name",
    "allocation",
    ">wins",
    ">ties",
    ">losses",
    ">score?",
    ">mean points?",
    ">row?",
];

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

    fn rows(&self, before: Value) -> impl serde::Serialize {
        let names = Rc::new(PublicNames::new(&self.reading, false));
        let items = self.standings.iter().map(move |(label, placing)| {
        let head = json!({ "rank": placing.rank, "id": label.id_or_row(), "name": names.of(label), "row": label.row });
        merged(head, placing.json())
    });
        let tried = (!self.tried.is_empty())
            .then(|| json!({ "tried": self.tried.iter().map(Placing::json).collect::<Value>() }));
        WithList {
            before: merged(before, self.reading.json()),
            name: "standings",
            items,
            after: json!(tried),
        }
    }

    /// It may be published too, so it has the ids only if it `shows_ids`.
    pub fn write_csv(&self, shows_ids: bool, out: &mut dyn Write) -> io::Result<()> {
        let names = PublicNames::new(&self.reading, false);
        let fixed =
            ["rank", "id", "row", "rejected", "wins", "ties", "losses", "score", "mean_points"]
                .map(String::from);
        let battlefields = (1..=self.reading.entries.field.battlefields.count())
            .map(|battlefield| format!("battlefield_{battlefield}"));
        let mut sheet =
            CsvWriter::new(out, &fixed.into_iter().chain(battlefields).collect::<Vec<_>>())?;
        for &(label, Placing { rank, allocation, results }) in &self.standings {
            let games = [results.wins, results.ties, results.losses].map(number);
            let means =
                [results.score(), results.mean_points()].map(|mean| number(format!("{mean:.6}")));
            sheet.row(
                [
                    number(rank),
                    text(if shows_ids { label.id_or_row().into() } else { names.of(label) }),
                    number(label.row),
                    text(""),
                ]
                .into_iter()
                .chain(games)
                .chain(means)
                .chain(allocation.iter().map(number)),
            )?;
        }
        for bad in &self.reading.entries.rejected {
            let (id, reason) = match shows_ids {
                true => (bad.id.clone().unwrap_or_default(), &bad.reason),
                false => (names.plain(&bad.id, &bad.name), &bad.public_reason),
            };
            sheet.row([text(""), text(id), number(bad.row), text(reason)])?;
        }
        sheet.finish()
    }
}

impl Report for ContestReport<'_> {
    fn text(&self) -> String {
        let (mut table, names) = (Table::new(&HEADINGS), PublicNames::new(&self.reading, false));
        for (label, placing) in self.standings.iter().take(self.top) {
            let id = shorten(&names.of(label), 40);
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
        json!(self.rows(json!({})))
    }

    fn write_document(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, &self.rows(json!({ "format": 1 })))?;
        writeln!(out)
    }
}
