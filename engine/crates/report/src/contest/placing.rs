//! How one allocation did, whether it was entered or only tried.

use super::joined;
use crate::percent;
use blotto::{Ranking, Results};
use notice::text::grouped;
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Placing<'a> {
    pub rank: usize,
    pub allocation: &'a [u32],
    pub results: Results,
}

impl<'a> Placing<'a> {
    /// That of the last of a field's entries, from the results of them all.
    pub fn of_last(allocation: &'a [u32], all: &[Results], ranking: Ranking) -> Self {
        let results = all[all.len() - 1];
        let better = all.iter().filter(|&&other| ranking.key(other) > ranking.key(results));
        Self { rank: 1 + better.count(), allocation, results }
    }

    /// A row of the terminal's table.
    pub(super) fn cells(&self, id: Option<String>) -> impl Iterator<Item = String> {
        let results = self.results;
        let [wins, ties, losses] = [results.wins, results.ties, results.losses].map(grouped);
        let (score, points) = (percent(results.score()), format!("{:.3}", results.mean_points()));
        let record = [joined(self.allocation), wins, ties, losses, score, points];
        [self.rank.to_string()].into_iter().chain(id).chain(record)
    }

    pub(super) fn json(&self) -> Value {
        let results = self.results;
        json!({
            "rank": self.rank, "allocation": self.allocation,
            "wins": results.wins, "ties": results.ties, "losses": results.losses,
            "score": results.score(), "mean_points": results.mean_points(),
        })
    }
}
