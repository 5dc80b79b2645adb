//! Plays a game into a replay.

use crate::series::Series;
use games::event::Event;
use games::outcome::Outcome;
use games::replay::{MOST_BYTES, Start};
use host::Prints;
use notice::problem::Problem;
use std::io::{self, Write};

/// Plays the series' first game. The worker sends the turns, and the lines before and after them
/// are written here, so that a replay is whole even if the worker dies.
pub fn record(series: &Series, out: &mut dyn Write) -> anyhow::Result<(Outcome, Prints)> {
    let names = series.players.iter().map(|player| player.name.clone()).collect();
    let board = series.board.map(|board| board.name.clone()).unwrap_or_default();
    let start = Start::new(series.game, series.seed, names, board);
    writeln!(out, "{}", serde_json::to_string(&start)?)?;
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
