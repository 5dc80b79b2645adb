//! Gradescope's `results.json`. There is always one, since a student is told nothing without it.

use crate::report::save;
use crate::stderr;
use judge::check::Status;
use judge::marks::{Assessment, Part};
use notice::text::printable_lines;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

/// The service stops at ten minutes, and then shows nothing.
const DEADLINE: Duration = Duration::from_secs(480);

pub struct Results(PathBuf);

impl Results {
    /// Writes what stands if the marking is killed, or passes the deadline and so ends the program.
    pub fn begin(path: &Path) -> anyhow::Result<Self> {
        let results = Self(path.to_owned());
        results.write(&unmarked("it ran out of time or memory"))?;
        thread::spawn(|| {
            thread::sleep(DEADLINE);
            stderr::error("the marking was stopped, so that Gradescope still reads its results");
            process::exit(1)
        });
        Ok(results)
    }

    pub fn finish(self, assessment: Result<&Assessment, &anyhow::Error>) -> anyhow::Result<()> {
        self.write(&assessment.map_or_else(|error| unmarked(&format!("{error:#}")), marked))
    }

    fn write(&self, results: &Value) -> anyhow::Result<()> {
        save(&self.0, |out| Ok(writeln!(out, "{results:#}")?))
    }
}

fn unmarked(why: &str) -> Value {
    let output =
        format!("This submission could not be marked: {why}\nPlease tell your instructor.");
    json!({ "format": 1, "score": 0, "output": printable_lines(&output) })
}

fn marked(assessment: &Assessment) -> Value {
    let part = |Part { name, earned, most, why }: &Part| json!({ "name": name, "score": earned, "max_score": most, "output": printable_lines(why) });
    let failed = assessment.checks.iter().filter(|check| check.status == Status::Fail);
    let lessons = failed.map(|check| {
        json!({ "name": check.name, "status": "failed", "output": printable_lines(&check.message) })
    });
    json!({
        "format": 1,
        "score": assessment.mark(),
        "output": printable_lines(&assessment.reason),
        "tests": assessment.parts.iter().map(part).chain(lessons).collect::<Value>(),
    })
}
