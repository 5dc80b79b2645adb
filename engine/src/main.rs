//! The `engine` command. `docs/architecture.md` is the map of these modules.

mod battle;
mod blotto_match;
mod chance;
mod check;
mod cli;
mod comparison;
mod config;
mod embedded;
mod event;
#[cfg(test)]
mod fuzz;
mod game;
mod interrupt;
mod lineup;
mod mix;
mod outcome;
mod parallel;
mod plugin;
mod problem;
mod replay;
mod report;
mod scaffold;
mod score;
mod seating;
mod series;
mod stderr;
mod text;
mod tournament;
mod worker;

use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        if error.chain().any(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        if error.is::<interrupt::Interrupted>() {
            stderr::note(&error);
            return ExitCode::from(interrupt::EXIT_STATUS);
        }
        stderr::error(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
