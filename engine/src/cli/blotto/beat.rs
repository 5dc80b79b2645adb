use super::field::FieldOptions;
use crate::cli::options::{self, Output};
use crate::stderr;
use judge::parallel;
use notice::interrupt;
use notice::problem::Problem;
use report::contest::BeatReport;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// Find the allocation that does best against a whole field, and prove it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine blotto beat entries.csv\n  engine blotto beat entries.csv --rank wins --time-limit 60"
)]
pub struct Beat {
    #[command(flatten)]
    field: FieldOptions,
    /// Give the best so far after this long. Ctrl-C does the same
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    time_limit: Option<f64>,
    #[command(flatten)]
    output: Output,
}

static IS_LATE: AtomicBool = AtomicBool::new(false);

impl Beat {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // First, so that building a rule takes none of the time limit.
        let contest = self.field.read()?;
        // A flag, because the search looks too often to read the clock.
        if let Some(seconds) = self.time_limit {
            thread::spawn(move || {
                thread::sleep(Duration::from_secs_f64(seconds));
                IS_LATE.store(true, Relaxed);
            });
        }
        interrupt::defer();
        let spinner = stderr::spinner("Searching; Ctrl-C gives the best so far");
        let must_stop = || IS_LATE.load(Relaxed) || interrupt::check().is_err();
        let (field, ranking, short) =
            (&contest.entries.field, contest.ranking, contest.given.allow_short);
        let best = match &contest.rule_plugin {
            Some(rule_plugin) => rule_plugin.beat(field, ranking, short, must_stop)?,
            None => blotto::beat::beat(field, ranking, short, parallel::cores(), &must_stop)
                .map_err(|error| {
                    Problem::new(error.to_string())
                        .help("use --rank score, which has no such limit")
                })?,
        };
        drop(spinner);
        self.output.print(&BeatReport { reading: contest.reading(), best })?;
        interrupt::check()?;
        Ok(ExitCode::SUCCESS)
    }
}
