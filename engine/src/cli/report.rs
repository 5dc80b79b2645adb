use super::options::Output;
use crate::stderr;
use judge::store::Store;
use judge::tournament::standings::Standings;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Make a tournament's standings and files again, from its store alone
#[derive(clap::Args)]
#[command(after_help = "Example:\n  engine report results/battle")]
pub struct Report {
    /// The tournament's --out folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write only a page with aliases, for the projector, and the key to them
    #[arg(long)]
    anonymous: bool,
    #[command(flatten)]
    output: Output,
}

impl Report {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let store = Store::open_to_read(&self.folder, stderr::NOTICES)?;
        if self.anonymous {
            self.output.print(&report::anonymous::publish(&store, &self.folder)?)?;
            return Ok(ExitCode::SUCCESS);
        }
        publish(&store, &self.folder, 0, &self.output)
    }
}

/// Writes a store's reports into its folder, and prints the standings.
pub fn publish(
    store: &Store,
    folder: &Path,
    games_played_now: u64,
    output: &Output,
) -> anyhow::Result<ExitCode> {
    let standings = Standings::read(store)?;
    if !standings.is_finished() {
        stderr::warning(match standings.terms.shard.count {
            1 => {
                "this tournament is unfinished, so the standings are provisional; its command resumes it"
            }
            _ => {
                "this is one shard, so the standings are provisional; `engine merge` joins the shards"
            }
        });
    }
    let mut report = report::publish(store, &standings, folder)?;
    report.games_played_now = Some(games_played_now);
    output.print(&report)?;
    Ok(ExitCode::SUCCESS)
}
