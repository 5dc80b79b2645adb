//! What marks depended on, and how they differ from the last ones in the same folder.

use super::Row;
use judge::lineup::Recruiter;
use judge::marks::Paper;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashMap;

/// All that a mark depends on, but for the submission.
#[derive(Default, Serialize, Deserialize)]
pub struct Basis {
    /// A hash of its rules and marks.
    pub config: String,
    pub seed: u64,
    pub sealed: bool,
    pub rust: Option<String>,
    pub engine: String,
    /// The hash of each reference, and of each other plugin that played.
    pub plugins: Value,
}

/// As much of an earlier `marks.json` as shows what has moved.
#[derive(Default, Deserialize)]
pub struct Record {
    pub format: u32,
    depends_on: Option<Basis>,
    students: Vec<Student>,
}

#[derive(Deserialize)]
struct Student {
    id: String,
    name: String,
    mark: f64,
}

#[derive(Default)]
pub struct Changes {
    /// The parts of the basis that differ.
    pub basis: Vec<&'static str>,
    pub moved: Vec<Move>,
}

/// One who is new has no `from`, and one who has gone has no `to`.
#[derive(Serialize)]
pub struct Move {
    pub id: String,
    pub name: String,
    pub from: Option<f64>,
    pub to: Option<f64>,
}

impl Basis {
    pub fn new(paper: &Paper, recruiter: &Recruiter) -> Self {
        Self {
            config: paper.fingerprint(),
            seed: paper.seed,
            sealed: recruiter.is_sealed,
            rust: recruiter.workshop.rust_version().map(str::to_owned),
            engine: env!("CARGO_PKG_VERSION").to_owned(),
            plugins: paper.libraries(),
        }
    }
}

impl Record {
    pub fn changes(&self, now: &Basis, rows: &[Row]) -> Changes {
        let Some(then) = &self.depends_on else { return Changes::default() };
        let basis = [
            ("the config", then.config != now.config),
            ("the seed", then.seed != now.seed),
            ("sealing", then.sealed != now.sealed),
            ("Rust", then.rust != now.rust),
            ("the engine", then.engine != now.engine),
            ("the references", then.plugins != now.plugins && then.sealed == now.sealed),
        ];
        let mut earlier: HashMap<&str, f64> =
            self.students.iter().map(|it| (&*it.id, it.mark)).collect();
        let mut moved = Vec::new();
        for Row { owner, assessment, .. } in rows {
            let (from, to) = (earlier.remove(&*owner.id), Some(assessment.mark()));
            moved.extend((from != to).then(|| Move {
                id: owner.id.clone(),
                name: owner.name.clone(),
                from,
                to,
            }));
        }
        let gone = self.students.iter().filter(|student| earlier.contains_key(&*student.id));
        moved.extend(gone.map(|it| Move {
            id: it.id.clone(),
            name: it.name.clone(),
            from: Some(it.mark),
            to: None,
        }));
        Changes {
            basis: basis
                .into_iter()
                .filter_map(|(what, differs)| differs.then_some(what))
                .collect(),
            moved,
        }
    }
}
