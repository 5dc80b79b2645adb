//! One frame of the live view, as lines that fit the terminal.

use super::{SPEEDS, Viewing};
use crate::report::narration;
use console::{Color, style};
use games::blotto_match::{Score, shown};
use games::event::Event;
use games::replay::{Battle, State};
use notice::text::{grouped, printable};

const CELL_WIDTH: usize = 6;
const KEYS: &str = "q quit, space pause, arrows step, + - speed";
const SEAT_COLOURS: [Color; 5] =
    [Color::Red, Color::Blue, Color::Magenta, Color::Cyan, Color::White];

/// What matters most comes first, since a small window cuts the rest.
pub fn lines(viewing: &Viewing, columns: usize, rows: usize) -> Vec<String> {
    let Viewing { replay, playback, .. } = viewing;
    let pace = if viewing.is_paused {
        "paused".to_owned()
    } else {
        format!("{} a second", SPEEDS[viewing.speed])
    };
    let position = format!(
        "{} {} of {}",
        replay.game.turn_noun(),
        grouped(playback.turn),
        grouped(replay.turns())
    );
    let mut lines = vec![
        format!("{}, {pace}: {}", style(position).bold(), narration::title(replay)),
        String::new(),
    ];

    let standing = |seat: usize, details: String| {
        format!("{} {}: {details}", token(seat), printable(&replay.names[seat]))
    };
    match &playback.state {
        State::Battle(battle) => {
            lines.extend(board(battle, columns, rows.saturating_sub(8).max(rows / 2)));
            lines.push(String::new());
            let details = |seat: usize| {
                format!(
                    "{} soldiers, count {}",
                    grouped(battle.rosters[seat].soldiers()),
                    grouped(battle.counts[seat])
                )
            };
            lines.extend((0..replay.names.len().min(6)).map(|seat| standing(seat, details(seat))));
        }
        State::Blotto(_, Score(tallies)) => {
            let details = |seat: usize| {
                format!(
                    "{} rounds won, {} points",
                    grouped(tallies[seat].rounds_won),
                    shown(tallies[seat].points)
                )
            };
            lines.extend([0, 1].map(|seat| standing(seat, details(seat))));
        }
    }
    lines.push(String::new());
    let news = viewing.this_turn().iter().filter(|event| !matches!(event, Event::Move { .. }));
    let news: Vec<String> = news.flat_map(|event| narration::sentences(replay, event)).collect();
    let room = rows.saturating_sub(lines.len() + 1);
    lines.extend_from_slice(&news[news.len().saturating_sub(room)..]);

    lines.resize(rows.saturating_sub(1).max(1), String::new());
    lines.push(style(KEYS).dim().to_string());
    lines
}

fn token(seat: usize) -> String {
    style(format!("[{seat}]"))
        .bold()
        .reverse()
        .fg(SEAT_COLOURS[seat % SEAT_COLOURS.len()])
        .to_string()
}

/// As much of the board as fits, around the first army if that is not all of it.
fn board(battle: &Battle, columns: usize, rows: usize) -> Vec<String> {
    let torus = &battle.walk.torus;
    let span = |room: usize, centre: u32| {
        let shown = torus.size.min(room as u32);
        let first = if shown == torus.size { 0 } else { centre + torus.size - shown / 2 };
        (first..first + shown).map(|index| index % torus.size)
    };
    let [centre_row, centre_column] = battle.walk.places[0];
    let cell = |point| {
        let value = battle.land.value(torus.index(point));
        let function = battle.land.function(torus.index(point));
        let text = match battle.walk.occupant(point) {
            Some(seat) => token(seat),
            None if let Some((name, _)) = function => {
                style(console::truncate_str(name, CELL_WIDTH - 1, "")).magenta().to_string()
            }
            None if value > 0 => style(value).green().to_string(),
            None if value < 0 => style(value).yellow().to_string(),
            None => style(value).dim().to_string(),
        };
        console::pad_str(&text, CELL_WIDTH, console::Alignment::Right, None).into_owned()
    };
    span(rows, centre_row)
        .map(|row| {
            span(columns / CELL_WIDTH, centre_column).map(|column| cell([row, column])).collect()
        })
        .collect()
}
