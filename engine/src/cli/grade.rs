use super::options::{Output, Plugins, Sealing};
use crate::config::MarkingConfig;
use crate::grade::gradescope::Results;
use crate::grade::{Basis, Folder, Marks, Row};
use crate::report::Report;
use crate::roster::Roster;
use crate::stderr::{self, NOTICES};
use clap::value_parser;
use games::chance::MAX_SEED;
use judge::marks::Marker;
use judge::parallel;
use notice::problem::Problem;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use workshop::{Submission, lab_top};

const EXAMPLES: &str = "Examples:
  engine grade --entrants armies/my-army
  engine grade --entrants submissions.zip --roster grades.csv --column 'Lab 4'
  engine grade --entrants /autograder/submission --gradescope results.json";

/// For each attempt at a crate. It is the same everywhere, so that the marks are too.
const BUILD_LIMIT: Duration = Duration::from_secs(120);

/// Mark a class, or your own plugin, and write the gradebook and the feedback
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// A config with [marks.army], [marks.board] or [marks.bot]
    #[arg(default_value = "configs/graded.toml")]
    file: PathBuf,
    /// Canvas's or Moodle's download, a folder of submissions, or one crate
    #[arg(long, value_name = "DIR|ZIP")]
    entrants: PathBuf,
    /// Canvas's gradebook export or Moodle's grading worksheet, to be filled in as upload.csv
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The roster's column that gets the marks
    #[arg(long, value_name = "HEADING", requires = "roster")]
    column: Option<String>,
    /// Where the files go [default: results/marks, or results/mark for one hand-in]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where all chance comes from [default: the file's, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
    #[command(flatten)]
    sealing: Sealing,
    #[command(flatten)]
    plugins: Plugins,
    /// Submissions to mark at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Take --entrants as one student's upload, and also write Gradescope's results.json here
    #[arg(long, value_name = "OUT")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Grade {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let results = self.gradescope.as_deref().map(Results::begin).transpose()?;
        let marks = self.mark();
        if let Some(results) = results {
            results.finish(marks.as_ref().map(|marks| &marks.rows[0].assessment))?;
        }
        marks?.print(self.output.json)?;
        Ok(ExitCode::SUCCESS)
    }

    fn mark(&self) -> anyhow::Result<Marks> {
        let mut config = MarkingConfig::read(&self.file)?;
        let roster = self.roster.as_ref().map(|path| Roster::read(path, self.column.as_deref()));
        let roster = roster.transpose()?;
        let mut recruiter = (self.plugins.recruiter(&config.battle.plugin_folders, None)?)
            .sealed(self.sealing.sealed || config.battle.is_sealed)?;
        recruiter.workshop.time_limit = BUILD_LIMIT;
        let class = match self.gradescope {
            Some(_) => vec![recruiter.workshop.hand_in(&self.entrants)?],
            None => recruiter.workshop.class(&self.entrants)?,
        };
        if class.is_empty() {
            let cause = format!("{} holds no submissions", self.entrants.display());
            return Err(Problem::new(cause)
                .help("give the course system's download, a folder of submissions, or one crate")
                .into());
        }
        if let Some(roster) = &roster {
            roster.check_class(class.iter().map(|submission| &submission.owner))?;
        }
        // Trying one crate must not replace a class's marks.
        let usual = if Path::new(&class[0].label) == self.entrants { "mark" } else { "marks" };
        let out = self.out.clone().unwrap_or_else(|| lab_top::results(usual));
        Folder::check(&out, &self.entrants, config.battle.files.iter().chain(&self.roster))?;
        if !recruiter.is_sealed {
            stderr::note(
                "The counts are taken on trust, since the games are not sealed. `sealed = true` in the config counts every instruction.",
            );
        }
        let paper = config.paper(self.seed, &recruiter)?;
        let marker = Marker::new(&paper, &recruiter)?;
        let folder = Folder::open(out, recruiter.workshop.cache.root.clone())?;
        let rows = self.mark_each(class, &marker, &folder)?;
        let marks =
            Marks::new(Basis::new(&paper, &recruiter), rows, &marker.known_likenesses()?, &folder);
        folder.publish(&marks, roster.as_ref())?;
        Ok(marks)
    }

    fn mark_each(
        &self,
        class: Vec<Submission>,
        marker: &Marker,
        folder: &Folder,
    ) -> anyhow::Result<Vec<Row>> {
        let (jobs, progress) = (
            self.jobs.map_or_else(parallel::cores, usize::from),
            NOTICES.progress(class.len() as u64, "submissions"),
        );
        let mut rows = Vec::new();
        let mark = |submission: Submission| {
            let marked = marker.mark(submission.plugins.as_deref())?;
            folder.draft(&submission, &marked.assessment)?;
            Ok(Row::new(submission, marked))
        };
        parallel::in_order(jobs, class.into_iter(), mark, |row| {
            progress(1);
            rows.push(row);
            ControlFlow::Continue(())
        })?;
        Ok(rows)
    }
}
