//! Games between one line-up. Every seed is played from every seat, in fixed blocks of games.

use crate::lineup::Plugin;
use crate::seating::Seating;
use games::battle::Survey;
use games::chance::nth_seed;
use games::game::{Game, Limits, player_in};
use games::outcome::{Culprit, Fault, Outcome};
use host::{Isolation, Message, Prints, Task};
use notice::Notices;
use notice::text::command_line;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

#[derive(Clone)]
pub struct Series<'a> {
    pub game: &'a Game,
    /// In their seats for the first game.
    pub players: Vec<&'a Plugin>,
    pub board: Option<&'a Plugin>,
    /// A battle's effects, or a match's rule.
    pub add_on: Option<&'a Plugin>,
    pub seed: u64,
    pub limits: Limits,
    pub isolation: Isolation,
}

/// Takes each line of a replay.
pub type Log<'a> = &'a mut dyn FnMut(&str) -> anyhow::Result<()>;

impl<'a> Series<'a> {
    /// The blocks of the first `games` games. They do not depend on the jobs, so a plugin's global
    /// state sees the same history however the work is shared out. A long series has longer blocks,
    /// and so starts fewer workers.
    pub fn blocks(&self, games: u64) -> impl Iterator<Item = Range<u64>> + use<> {
        let shortest = self.game.seeds_per_block(self.players.len()) * self.players.len() as u64;
        let length = shortest * (games / shortest / 50).clamp(1, 4);
        (0..games.div_ceil(length))
            .map(move |block| block * length..games.min((block + 1) * length))
    }

    /// As [`Self::blocks`], for a series that may stop after any of them. They start short, and grow
    /// by an eighth, so that few games are played past the point of stopping.
    pub fn growing_blocks(&self, games: u64) -> impl Iterator<Item = Range<u64>> + use<> {
        let seats = self.players.len() as u64;
        let most_seeds = self.game.seeds_per_block(self.players.len());
        let block_from = move |start: u64| {
            let seeds = (start / seats / 8).max(5).min(most_seeds);
            (start < games).then(|| start..games.min(start + seeds * seats))
        };
        std::iter::successors(block_from(0), move |block| block_from(block.end))
    }

    /// The index in `players` of whoever has `seat` in a game.
    pub fn player_in(&self, seat: usize, game: u64) -> usize {
        player_in(seat, game, self.players.len())
    }

    pub fn seed_of(&self, game: u64) -> u64 {
        nth_seed(self.seed, game / self.players.len() as u64)
    }

    /// The players in their seats for a game.
    pub fn seating(&self, game: u64) -> impl Iterator<Item = &'a Plugin> {
        (0..self.players.len()).map(move |seat| self.players[self.player_in(seat, game)])
    }

    /// A whole sentence on a game's fault, if it had one.
    pub fn describe_fault(&self, game: u64, outcome: &Outcome) -> Option<String> {
        let fault = outcome.ending.fault()?;
        let culprit = match fault.culprit {
            Culprit::Seat(seat) => Some(self.players[self.player_in(seat, game)]),
            Culprit::Board => self.board,
            Culprit::AddOn => self.add_on,
            Culprit::Unknown => None,
        };
        Some(fault_sentence(
            self.game,
            culprit.map(|plugin| plugin.name.as_str()),
            outcome.turns,
            &fault.message,
        ))
    }

    /// Plays a block, and reports each of its games in order. After a crash, a new worker goes on
    /// from the next game.
    pub fn play(
        &self,
        block: Range<u64>,
        log: Option<Log>,
        report: impl FnMut(u64, Outcome),
    ) -> anyhow::Result<Prints> {
        self.play_with(&[], block, log, report)
    }

    /// The marches of a block's seeds, which any armies can follow. It is empty unless the board
    /// made them all with no fault and no print.
    pub fn survey(&self, block: Range<u64>) -> anyhow::Result<Vec<Survey>> {
        let (Game::Battle(setup), Some(board), None) = (self.game, self.board, self.add_on) else {
            return Ok(Vec::new());
        };
        let (seats, mut surveys) = (self.players.len(), Vec::new());
        let seeds = block.clone().step_by(seats).count();
        let task =
            Task::Survey { setup: Cow::Borrowed(setup), seats, seed: self.seed, games: block };
        let seating = Seating::new([], [Some(&board.library), None])?;
        let ended = seating.run(task, self.limits, self.isolation, &mut |message| {
            if let Message::Survey(survey) = message {
                surveys.push(survey);
            }
            Ok(())
        })?;
        let is_whole = surveys.len() == seeds && ended.prints.is_empty();
        Ok(if is_whole { surveys } else { Vec::new() })
    }

    /// As [`Self::play`], along the block's surveys. With them, no outcome has the board's count.
    pub fn play_with(
        &self,
        surveys: &[Survey],
        block: Range<u64>,
        mut log: Option<Log>,
        mut report: impl FnMut(u64, Outcome),
    ) -> anyhow::Result<Prints> {
        let mut prints = Prints::default();
        let mut next = block.start;
        let players = self.players.iter().map(|player| &player.library);
        let seating = Seating::new(
            players,
            [self.board.filter(|_| surveys.is_empty()), self.add_on]
                .map(|plugin| plugin.map(|it| &it.library)),
        )?;
        while next < block.end {
            let seeds_done = (next - block.start) as usize / self.players.len();
            let task = Task::Play {
                game: Cow::Borrowed(self.game),
                seed: self.seed,
                games: next..block.end,
                logs_events: log.is_some(),
                surveys: Cow::Borrowed(surveys.get(seeds_done..).unwrap_or_default()),
            };
            let (first, mut timeout) = (next, None);
            let mut finish = |next: &mut u64, outcome: Outcome| {
                let fault = outcome.ending.fault().filter(|fault| fault.is_timeout);
                timeout = fault.map(|fault| (fault.clone(), *next)).or(timeout.take());
                report(*next, outcome);
                *next += 1;
            };
            let ended = seating.run(task, self.limits, self.isolation, &mut |message| {
                match (message, &mut log) {
                    (Message::Event(line), Some(log)) => log(&line)?,
                    (Message::Outcome(outcome), _) if next < block.end => {
                        finish(&mut next, outcome)
                    }
                    _ => {}
                }
                Ok(())
            })?;

            let stopped = ended.fault().filter(|fault| fault.is_timeout).cloned();
            prints.append(ended.prints);
            if let Some(death) = ended.death {
                // A worker can also die while it tidies up after a game that it has reported.
                if next < block.end && (death.game >= next || next == first) {
                    finish(&mut next, death.outcome);
                }
                timeout = stopped.map(|fault| (fault, death.game)).or(timeout);
            }
            if let Some((timeout, timed_out_in)) = timeout {
                for game in std::mem::replace(&mut next, block.end)..block.end {
                    report(game, self.forfeit(&timeout, timed_out_in, game));
                }
            }
        }
        Ok(prints)
    }

    pub fn play_first(&self, log: Option<Log>) -> anyhow::Result<(Outcome, Prints)> {
        let mut first = None;
        let prints = self.play(0..1, log, |_, outcome| first = Some(outcome))?;
        Ok((first.expect("every game of a block is reported"), prints))
    }

    /// A game that is not played, because a hang in each would cost hours.
    fn forfeit(&self, timeout: &Fault, timed_out_in: u64, game: u64) -> Outcome {
        let seats = self.players.len();
        let culprit = match timeout.culprit {
            Culprit::Seat(seat) => Culprit::Seat(
                (self.player_in(seat, timed_out_in) + seats - self.player_in(0, game)) % seats,
            ),
            other => other,
        };
        Outcome::unplayed(
            seats,
            Box::new(Fault { culprit, message: FORFEIT.to_owned(), is_timeout: true }),
        )
    }
}

pub const FORFEIT: &str = "forfeited this game, because it timed out earlier in the block";

pub fn fault_sentence(game: &Game, culprit: Option<&str>, turn: u64, message: &str) -> String {
    let culprit = culprit.unwrap_or("the worker, between two calls,");
    match turn {
        0 => format!("{culprit} {message}"),
        _ => format!("on {} {turn}, {culprit} {message}", game.turn_noun()),
    }
}

/// The command that plays one game again.
pub fn rerun_command<'a>(
    config: &Path,
    seed: u64,
    armies: impl Iterator<Item = &'a Path>,
    board: Option<&'a Path>,
    timeout: f64,
) -> String {
    // A bare folder name would be looked up among the installed plugins first.
    let as_path = |path: &Path| {
        if path.components().count() == 1 { Path::new(".").join(path) } else { path.to_owned() }
    };
    let plugins = armies.map(|army| ("--army", army)).chain(board.map(|board| ("--board", board)));
    let start = [
        "engine",
        "run",
        &config.to_string_lossy(),
        "--seed",
        &seed.to_string(),
        "--timeout",
        &timeout.to_string(),
    ]
    .map(String::from);
    command_line(start.into_iter().chain(
        plugins.flat_map(|(flag, path)| [flag.to_owned(), as_path(path).display().to_string()]),
    ))
}

pub fn pick_seed(notices: Notices) -> u64 {
    let seed = games::chance::pick_seed();
    notices.note(format_args!("Picked the seed {seed}. `--seed {seed}` plays the same again."));
    seed
}
