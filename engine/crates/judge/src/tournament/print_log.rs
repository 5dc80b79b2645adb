//! `prints.log`: a sample of what plugins printed.

use host::Prints;
use notice::text::{printable, printable_lines};
use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

const SAMPLE_BYTES: usize = 4 << 10;
const FILE_BYTES: u64 = 1 << 20;

pub struct PrintLog {
    path: PathBuf,
    /// Those who printed when they played alone. Their other games would only repeat it.
    printers: HashSet<String>,
}

impl PrintLog {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join("prints.log"), printers: HashSet::new() }
    }

    pub fn add(&mut self, players: &[&str], prints: &Prints) {
        if prints.is_empty() || players.iter().any(|name| self.printers.contains(*name)) {
            return;
        }
        if let [alone] = players {
            self.printers.insert((*alone).to_owned());
        }
        let sample = format!(
            "== {}\n{}\n",
            printable(&players.join(" against ")),
            printable_lines(&prints.text(SAMPLE_BYTES))
        );
        // The log is a courtesy, so no trouble with it may stop a tournament.
        if let Ok(mut file) = File::options().create(true).append(true).open(&self.path)
            && file.metadata().is_ok_and(|file| file.len() + sample.len() as u64 <= FILE_BYTES)
        {
            let _ = file.write_all(sample.as_bytes());
        }
    }
}
