//! One frame of the live view, as lines that fit the terminal.

use super::{SPEEDS, Viewing};
use console::{Color, measure_text_width, style, truncate_str};
use games::battle::Setup;
use games::blotto_match::{Score, shown};
use games::event::Event;
use games::game::Game;
use games::replay::{Battle, State};
use notice::text::{grouped, printable};
use report::narration;

const NARROWEST_CELL: usize = 6;
/// A cell may be this wide even if less of the board is then shown.
const ROOMY_CELL: usize = 8;
/// The title, the keys and three gaps.
const FIXED_ROWS: usize = 5;
/// What the board leaves for the news, and for the armies if there are so many.
const SPARED_ROWS: usize = 4;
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
            let Game::Battle(setup) = &replay.game else {
                unreachable!("only a battle has this state")
            };
            let armies = replay.names.len();
            let room = rows.saturating_sub(FIXED_ROWS + SPARED_ROWS);
            let board_rows = room.saturating_sub(armies.min(SPARED_ROWS)).max(rows / 2);
            let board = board(battle, cell_width(setup, armies, columns), columns, board_rows);
            let army_rows = room.saturating_sub(board.len()).max(2);
            lines.extend(board);
            lines.push(String::new());
            let details = |seat: usize| {
                format!(
                    "{} soldiers, count {}",
                    grouped(battle.rosters[seat].soldiers()),
                    grouped(battle.counts[seat])
                )
            };
            let listed = if armies > army_rows { army_rows - 1 } else { armies };
            lines.extend((0..listed).map(|seat| standing(seat, details(seat))));
            lines.extend(
                (listed < armies).then(|| format!("and {} more", grouped(armies - listed))),
            );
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
    let news: Vec<String> = narration::scenes(viewing.this_turn())
        .filter(|scene| !matches!(scene, [Event::Move { .. }]))
        .flat_map(|scene| narration::sentences(replay, scene))
        .flat_map(|sentence| folded(&sentence, columns))
        .collect();
    let room = rows.saturating_sub(lines.len() + 1);
    lines.extend_from_slice(&news[news.len().saturating_sub(room)..]);

    lines.resize(rows.saturating_sub(1).max(1), String::new());
    lines.push(style(KEYS).dim().to_string());
    lines
}

/// A sentence in one row, or in two if it is too long, as a battle's often is.
fn folded(sentence: &str, columns: usize) -> Vec<String> {
    let fitting = truncate_str(sentence, columns, "");
    match fitting.rfind(' ').filter(|_| fitting.len() < sentence.len()) {
        None => vec![sentence.to_owned()],
        Some(gap) => {
            let rest = format!(" {}", &sentence[gap..]);
            vec![sentence[..gap].to_owned(), truncate_str(&rest, columns, "…").into_owned()]
        }
    }
}

fn token(seat: usize) -> String {
    style(format!("[{seat}]"))
        .bold()
        .reverse()
        .fg(SEAT_COLOURS[seat % SEAT_COLOURS.len()])
        .to_string()
}

/// Enough for a gap and any name, value or token, unless long names would crowd the board out.
fn cell_width(setup: &Setup, armies: usize, columns: usize) -> usize {
    let names =
        setup.effects.iter().flat_map(|set| &set.names).map(|name| measure_text_width(name));
    let values = setup.terrain.types.iter().map(|(_, value)| value.to_string().len());
    let widest = names.chain(values).fold(measure_text_width(&token(armies - 1)), usize::max);
    (widest + 1).clamp(NARROWEST_CELL, (columns / setup.terrain.size as usize).max(ROOMY_CELL))
}

/// As much of the board as fits, around the first army if that is not all of it.
fn board(battle: &Battle, cell_width: usize, columns: usize, rows: usize) -> Vec<String> {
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
                style(truncate_str(name, cell_width - 1, "…")).magenta().to_string()
            }
            None if value > 0 => style(value).green().to_string(),
            None if value < 0 => style(value).yellow().to_string(),
            None => style(value).dim().to_string(),
        };
        console::pad_str(&text, cell_width, console::Alignment::Right, None).into_owned()
    };
    span(rows, centre_row)
        .map(|row| {
            span(columns / cell_width, centre_column).map(|column| cell([row, column])).collect()
        })
        .collect()
}
