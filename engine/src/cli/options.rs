//! Options that several commands share.

use crate::stderr;
use clap::{Args, value_parser};
use games::chance::MAX_SEED;
use judge::lineup::Recruiter;
use judge::parallel;
use std::path::PathBuf;
use workshop::Catalog;

pub const MOST_GAMES: u64 = *games::limits::GAMES.end() as u64;

#[derive(Args)]
pub struct Output {
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Plugins {
    /// Look for plugins here first (may repeat)
    #[arg(long = "plugins", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

impl Plugins {
    pub fn recruiter(
        &self,
        from_config: &[PathBuf],
        timeout: Option<f64>,
    ) -> anyhow::Result<Recruiter> {
        Recruiter::new(Catalog::scan(&self.folders, from_config)?, timeout, stderr::NOTICES)
    }
}

#[derive(Args)]
pub struct Sealing {
    /// Build plugins for WebAssembly, and count every instruction that they run
    #[arg(long)]
    pub sealed: bool,
}

#[derive(Args)]
pub struct Play {
    /// Where all chance comes from [default: the file's, or else a new one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    pub seed: Option<u64>,
    /// Workers to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// CPU seconds that the plugins may use in one game [default: 10, and more for a large game]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<f64>,
}

impl Play {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::cores, usize::from)
    }
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e9)
        .ok_or("give a number of seconds above 0, such as 2.5")
}
