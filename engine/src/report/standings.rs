//! A tournament's standings, for the terminal and as JSON.

use super::faults::Offender;
use super::table::Table;
use super::{Report, percent, percent_range};
use games::game::Role;
use judge::tournament::standings::{Lead, Standings};
use notice::text::{counted, grouped, printable};
use serde_json::{Value, json};
use std::path::Path;

pub struct StandingsReport<'a> {
    pub standings: &'a Standings,
    pub culprits: Vec<Offender>,
    pub folder: &'a Path,
    /// Left out of `standings.json`, so that the file depends on the results alone.
    pub games_played_now: Option<u64>,
}

impl Report for StandingsReport<'_> {
    fn text(&self) -> String {
        let mut parts = vec![self.headline(), self.table()];
        if self.standings.rows.iter().any(|row| row.lead != Lead::Clear) {
            parts.push("Luck: ~N means that luck could swap this entrant with the next, and about N more\ngames a pairing would part them. = means that they are exactly level.\n".into());
        }
        let mut list = |heading: &str, lines: Vec<String>| {
            let lines: String =
                lines.iter().map(|line| format!("  {}\n", printable(line))).collect();
            parts.extend((!lines.is_empty()).then(|| format!("{heading}:\n{lines}")));
        };
        let first_fault = |Offender { name, faults, examples }: &Offender| {
            [
                format!("{name}, {}; the first: {}", counted(faults, "game"), examples[0].message),
                format!("  {}", examples[0].command),
            ]
        };
        list("Faults", self.culprits.iter().flat_map(first_fault).collect());
        list(
            "Excluded",
            self.standings
                .excluded
                .iter()
                .map(|entry| format!("{} {}", entry.name, entry.reason()))
                .collect(),
        );
        parts.push(format!(
            "The gradebook and the other reports are in {}\n",
            printable(&self.folder.to_string_lossy())
        ));
        parts.join("\n")
    }

    fn json(&self) -> Value {
        let standings = self.standings;
        let rows = standings.rows.iter().map(|row| {
            json!({
                "rank": row.rank,
                "name": row.entry.name,
                "score": row.record.score(),
                "interval": row.interval,
                "rating": row.rating,
                "wins": row.record.wins,
                "ties": row.record.ties,
                "losses": row.record.losses,
                "faults": row.record.faults,
                "count_per_turn": row.count_per_turn,
                "could_swap_with_next": row.lead != Lead::Clear,
                "games_to_part": if let Lead::Unsure { more_games } = row.lead { Some(more_games) } else { None },
            })
        });
        let mut document = json!({
            "game": standings.terms.game.name(),
            "seed": standings.terms.seed,
            "games": standings.games,
            "games_per_pairing": standings.terms.games_per_pairing,
            "void_games": standings.void_games,
            "finished": standings.is_finished(),
            "standings": rows.collect::<Value>(),
            "excluded": standings.excluded.iter().map(|entry| json!({ "name": entry.name, "reason": entry.reason() })).collect::<Value>(),
        });
        if let Some(games) = self.games_played_now {
            document["games_played_now"] = games.into();
        }
        document
    }
}

impl StandingsReport<'_> {
    fn headline(&self) -> String {
        let standings = self.standings;
        let mut headline = format!(
            "{}, {} a pairing, seed {}: {}, {} played now.\n",
            counted(standings.rows.len(), "entrant"),
            counted(standings.terms.games_per_pairing, "game"),
            standings.terms.seed,
            counted(standings.games, "game"),
            grouped(self.games_played_now.unwrap_or(0)),
        );
        if !standings.is_finished() {
            headline += &format!(
                "Provisional: the whole tournament has {}.\n",
                counted(standings.games_when_finished(), "game")
            );
        }
        headline
    }

    fn table(&self) -> String {
        let headings = [
            ">rank",
            "name",
            ">score",
            ">95% interval",
            ">luck",
            ">rating?",
            ">faults?",
            ">wins?",
            ">ties?",
            ">losses?",
            ">count/turn?",
        ];
        let has_counts = self.standings.terms.game.role() == Role::Army;
        let mut table = Table::new(&headings[..headings.len() - usize::from(!has_counts)]);
        for row in &self.standings.rows {
            let luck = match row.lead {
                Lead::Clear => String::new(),
                Lead::Unsure { more_games: 1_000_000.. } => "~1M+".to_owned(),
                Lead::Unsure { more_games } => format!("~{}", grouped(more_games)),
                Lead::Level => "=".to_owned(),
            };
            let start = [
                row.rank.to_string(),
                row.entry.name.clone(),
                percent(row.record.score()),
                percent_range(row.interval),
                luck,
                format!("{:.0}", row.rating),
            ];
            let games = [row.record.faults, row.record.wins, row.record.ties, row.record.losses]
                .map(grouped);
            table.row(start.into_iter().chain(games).chain([format!("{:.1}", row.count_per_turn)]));
        }
        table.render()
    }
}
