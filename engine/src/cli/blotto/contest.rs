use super::field::FieldOptions;
use crate::cli::options::Output;
use crate::report::contest::ContestReport;
use crate::report::{self, Report};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  engine blotto contest entries.csv
  engine blotto contest entries.csv --values 1,2,3 --units 10 --csv standings.csv";

/// Play every entry of a spreadsheet against every other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Contest {
    #[command(flatten)]
    field: FieldOptions,
    /// How many entries to show in the terminal
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Also write every entry, and every rejected row, to this file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Contest {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        self.csv.iter().try_for_each(|path| report::refuse_to_replace(&self.field.file, path))?;
        let contest = self.field.read()?;
        let results = super::rules::all_pairs(&contest.entries.field, contest.umpire.as_ref())?;
        let standings = ContestReport::new(contest.reading(), &results, self.top);
        if let Some(path) = &self.csv {
            report::save(path, |out| Ok(standings.write_csv(out)?))?;
        }
        standings.print(self.output.json)?;
        Ok(ExitCode::SUCCESS)
    }
}
