use super::options::Output;
use judge::tournament;
use notice::interrupt;
use std::path::PathBuf;
use std::process::ExitCode;

/// Join the shards of a tournament, and write its reports
#[derive(clap::Args)]
#[command(after_help = "Example:\n  engine merge shards/* --out grades")]
pub struct Merge {
    /// Each shard's --out folder, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Where the merged store and the reports go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        report::check_out_folder(&self.out, &[])?;
        let merged =
            tournament::merge(&self.shards, &self.out, crate::stderr::NOTICES, |merged| {
                // Until now Ctrl-C changed nothing. What is left must be finished for the reports' sake.
                interrupt::defer();
                report::make_provisional(merged, &self.out)
            })?;
        super::report::publish(&merged, &self.out, 0, &self.output)
    }
}
