//! The rows of boards: for the terminal, as JSON and as CSV.

use super::table::Table;
use course::csv_writer::{CsvCell, number, text};
use judge::tournament::board_ranking::BoardRow;
use notice::text::grouped;
use serde_json::{Value, json};

pub fn table(rows: &[BoardRow]) -> String {
    let mut table = Table::new(&[">rank", "name", ">count/turn", ">95% interval", ">games?"]);
    for row in rows {
        table.row([
            row.rank.map_or("-".to_owned(), |rank| rank.to_string()),
            row.entry.name.clone(),
            row.count_per_turn.map_or("-".to_owned(), |count| format!("{count:.2}")),
            row.interval.map_or("-".to_owned(), |[low, high]| format!("{low:.2} to {high:.2}")),
            grouped(row.games),
        ]);
    }
    table.render()
}

pub fn json(row: &BoardRow) -> Value {
    json!({
        "rank": row.rank,
        "name": row.entry.name,
        "count_per_turn": row.count_per_turn,
        "interval": row.interval,
        "games": row.games,
    })
}

pub const COLUMNS: &[&str] = &["count_per_turn", "low", "high", "games"];

pub fn cells(row: &BoardRow) -> Vec<CsvCell> {
    let [low, high] = [0, 1].map(|end| row.interval.map(|interval| interval[end]));
    let cell = |count: Option<f64>| count.map_or(text(""), |count| number(format!("{count:.3}")));
    vec![cell(row.count_per_turn), cell(low), cell(high), number(row.games)]
}
