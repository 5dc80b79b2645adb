mod beat;
mod contest;
mod field;
mod rules;
mod solve;
mod tried;

use clap::Subcommand;
use clap::builder::RangedI64ValueParser;
use games::limits::BATTLEFIELD_VALUE;
use std::ffi::OsString;
use std::process::ExitCode;

/// Colonel Blotto without plugins: score matchups, rank a contest, beat it, or solve the game
#[derive(Subcommand)]
pub enum Blotto {
    /// Score the matchups on standard input, as the assignment's `Blotto` program does
    #[command(after_help = "Example:\n  engine blotto score 1 2 3 4 < blotto.in")]
    Score {
        /// What each battlefield is worth
        #[arg(value_name = "VALUE", allow_negative_numbers = true)]
        values: Vec<OsString>,
    },
    Contest(contest::Contest),
    Beat(beat::Beat),
    Solve(solve::Solve),
}

impl Blotto {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Contest(command) => command.run(),
            Self::Beat(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Score { values } => {
                Ok(blotto::scorer::main("engine blotto score", values.into_iter()))
            }
        }
    }
}

fn battlefield_value() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(BATTLEFIELD_VALUE)
}
