//! The allocation that beats a field, and whether that is proven.

use super::{Reading, joined};
use crate::{Report, merged, percent};
use blotto::Ranking;
use blotto::beat::Best;
use notice::text::{counted, grouped};
use serde_json::{Value, json};

pub struct BeatReport<'a> {
    pub reading: Reading<'a>,
    pub best: Best,
}

impl BeatReport<'_> {
    fn is_proven(&self) -> bool {
        self.best.bound == Some(self.reading.ranking.key(self.best.results))
    }

    /// In the terms of the ranking: a score, a number of wins, or mean points.
    fn bound(&self) -> Option<f64> {
        let games =
            if self.reading.ranking == Ranking::Wins { 1 } else { self.best.results.games() };
        Some(self.reading.ranking.amount(self.best.bound?) / f64::from(games))
    }

    fn proof(&self) -> String {
        let Some(bound) = self.bound() else {
            return "Not proven: under a plugin's rule, this is the best that a local search found."
                .to_owned();
        };
        if self.is_proven() {
            return format!(
                "Proven: no allocation does better by {}.",
                self.reading.ranking_name()
            );
        }
        let limit = match self.reading.ranking {
            Ranking::Score => format!("score more than {}", percent(bound)),
            Ranking::Wins => format!("have more than {bound} wins"),
            Ranking::Points => format!("have more than {bound:.3} mean points"),
        };
        format!("Not proven: the search was stopped. None can {limit}.")
    }
}

impl Report for BeatReport<'_> {
    fn text(&self) -> String {
        let (results, proof) = (self.best.results, self.proof());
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
        merged(found, self.reading.json())
    }
}
