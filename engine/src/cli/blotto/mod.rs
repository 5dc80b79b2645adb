use clap::Subcommand;
use std::ffi::OsString;
use std::process::ExitCode;

/// Colonel Blotto without plugins
#[derive(Subcommand)]
pub enum Blotto {
    /// Score the matchups on standard input, as the assignment's `Blotto` program does
    #[command(after_help = "Example:\n  engine blotto score 1 2 3 4 < blotto.in")]
    Score {
        /// What each battlefield is worth
        #[arg(value_name = "VALUE", allow_negative_numbers = true)]
        values: Vec<OsString>,
    },
}

impl Blotto {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Score { values } => {
                Ok(blotto::scorer::main("engine blotto score", values.into_iter()))
            }
        }
    }
}
