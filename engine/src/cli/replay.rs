use crate::config::Source;
use crate::stderr;
use crate::watch;
use games::replay;
use report::{narration, viewer};
use std::path::PathBuf;
use std::process::ExitCode;

/// Check a saved game, and print it turn by turn or make its web page
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine replay game.jsonl\n  engine replay game.jsonl --html game.html"
)]
pub struct Replay {
    /// A log from `engine run --replay`, or - for standard input
    file: PathBuf,
    /// Write the viewer page here, in place of printing
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Animate it in the terminal
    #[arg(long, conflicts_with = "html")]
    watch: bool,
}

impl Replay {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let source = Source::read(&self.file, replay::MOST_BYTES)?;
        let replay = replay::parse(&source.name, &source.text)?;
        match &self.html {
            Some(path) => {
                report::refuse_to_replace(&self.file, path)?;
                report::save(path, |out| Ok(viewer::write(&replay, out)?))?;
                stderr::note(format_args!("Open {} in a browser.", path.display()));
            }
            None if self.watch => watch::show(&replay)?,
            None => narration::write(&replay, std::io::stdout().lock())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
