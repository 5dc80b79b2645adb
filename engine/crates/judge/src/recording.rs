//! Plays a game into a replay.

use super::{FORMAT, MOST_BYTES, Placed, Start, StartOf};
use crate::battle::Walk;
use crate::chance::SeededChance;
use crate::event::Event;
use crate::game::Game;
use crate::outcome::Outcome;
use crate::problem::Problem;
use crate::series::Series;
use crate::worker::Prints;
use std::io::{self, Write};

/// Plays the series' first game. The worker sends the turns, and the lines before and after them
/// are written here, so that a replay is whole even if the worker dies.
pub fn record(series: &Series, out: &mut dyn Write) -> anyhow::Result<(Outcome, Prints)> {
    writeln!(out, "{}", serde_json::to_string(&start(series))?)?;
    let (outcome, prints) = series.play_first(Some(&mut |line| Ok(writeln!(out, "{line}")?)))?;

    let army = outcome.ending.fault().and_then(|fault| fault.culprit.seat());
    let fault = series.describe_fault(0, &outcome).map(|message| Event::Fault {
        turn: outcome.turns,
        army,
        message,
    });
    let end = Event::End {
        turns: outcome.turns,
        ending: outcome.ending.name().to_owned(),
        victor: outcome.victor(),
    };
    for event in fault.into_iter().chain([end]) {
        writeln!(out, "{}", serde_json::to_string(&event)?)?;
    }
    out.flush()?;
    Ok((outcome, prints))
}

/// Plays the series' first game for a viewer.
pub fn record_in_memory(series: &Series) -> anyhow::Result<(Vec<u8>, Outcome, Prints)> {
    let mut log = Capped(Vec::new());
    let (outcome, prints) = record(series, &mut log)?;
    Ok((log.0, outcome, prints))
}

struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.0.len() + bytes.len()) as u64 > MOST_BYTES {
            let cause =
                format!("this game is too long to view: its log is over {} MiB", MOST_BYTES >> 20);
            return Err(io::Error::other(
                Problem::new(cause).help("set a lower `max_turns` under [rules]"),
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn start(series: &Series) -> Start {
    let names = series.players.iter().map(|player| player.name.clone());
    let game = match series.game {
        Game::Blotto(rules) => StartOf::Blotto {
            rules: rules.clone(),
            bots: [0, 1].map(|seat| series.players[seat].name.clone()),
        },
        Game::Battle(setup) => {
            let terrain = &setup.terrain;
            let walk =
                Walk::start(setup, series.players.len(), &mut SeededChance::new(series.seed));
            StartOf::Battle {
                map: terrain.types.iter().cloned().collect(),
                layout: terrain.layout(),
                rules: setup.rules,
                board: series.board.map(|board| board.name.clone()).unwrap_or_default(),
                armies: names.zip(walk.places).map(|(name, at)| Placed { name, at }).collect(),
            }
        }
    };
    Start { format: FORMAT, seed: series.seed, game }
}
