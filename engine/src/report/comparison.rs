//! The summary of many games between one line-up.

use super::table::Table;
use super::{Report, percent, percent_range};
use games::game::Role;
use judge::comparison::Comparison;
use judge::series::Series;
use notice::text::{counted, grouped, printable};
use serde_json::{Value, json};

pub struct ComparisonReport<'a> {
    pub series: &'a Series<'a>,
    pub comparison: &'a Comparison,
}

impl Report for ComparisonReport<'_> {
    fn text(&self) -> String {
        let comparison = self.comparison;
        let has_counts = self.series.game.role() == Role::Army;
        let headings = [
            self.series.game.role().name(),
            ">score",
            ">95% interval",
            ">wins",
            ">faults",
            ">count per turn?",
        ];
        let mut table = Table::new(&headings[..if has_counts { 6 } else { 5 }]);
        for (player, showing) in comparison.players.iter().enumerate() {
            table.row([
                self.series.players[player].name.clone(),
                percent(showing.record.score()),
                percent_range(showing.estimate.interval()),
                grouped(showing.record.wins),
                grouped(showing.record.faults),
                format!("{:.2}", comparison.count_per_turn(player)),
            ]);
        }
        format!(
            "{} from seed {}, with every seed played from every seat: {}, and {:.1} {}s a game.\n\n{}\n{}\n",
            counted(comparison.games, "game"),
            self.series.seed,
            counted(comparison.ties, "tie"),
            comparison.mean_turns(),
            self.series.game.turn_noun(),
            table.render(),
            printable(&self.verdict()),
        )
    }

    fn json(&self) -> Value {
        let comparison = self.comparison;
        let armies = comparison.players.iter().enumerate().map(|(player, showing)| {
            json!({
                "name": self.series.players[player].name,
                "wins": showing.record.wins,
                "score": showing.record.score(),
                "interval": showing.estimate.interval(),
                "count_per_turn": comparison.count_per_turn(player),
                "faults": showing.record.faults,
            })
        });
        json!({
            "seed": self.series.seed,
            "games": comparison.games,
            "ties": comparison.ties,
            "faults": comparison.faults,
            "mean_turns": comparison.mean_turns(),
            "armies": armies.collect::<Value>(),
        })
    }
}

impl ComparisonReport<'_> {
    /// Whether the leader's interval is clear of the runner-up's. Two scores add up to 1, so for
    /// two players this is exactly the paired test. For more it errs on the side of doubt.
    fn verdict(&self) -> String {
        let mut ranked: Vec<_> = self.comparison.players.iter().zip(&self.series.players).collect();
        ranked.sort_by(|a, b| b.0.record.score().total_cmp(&a.0.record.score()));
        let [(first, leader), (second, runner_up)] = [ranked[0], ranked[1]];
        let (leader, runner_up) = (&leader.name, &runner_up.name);
        if first.record.score() == second.record.score() {
            format!("{leader} and {runner_up} are exactly level.")
        } else if first.estimate.interval()[0] > second.estimate.interval()[1] {
            format!("{leader} is ahead of {runner_up} by more than luck.")
        } else {
            format!(
                "{leader} is ahead of {runner_up}, but that could be luck; more --games would tell."
            )
        }
    }
}
