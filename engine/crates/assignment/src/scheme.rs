//! What the marks are given for, and how a part is shared out over its checks.

use judge::check::{Check, Status, Topic};
use marking::{Curve, Part};
use std::path::PathBuf;

/// Each table under `[marks]`, and its keys.
pub const PARTS: [(&str, &[&str]); 3] = [
    ("gmap", &["correct", "memory", "bounds"]),
    ("scorer", &["correct", "invalid", "memory", "bounds"]),
    ("makefile", &["builds"]),
];

#[derive(Clone, Debug, Default)]
pub struct Scheme {
    /// The course's files and folders.
    pub provided: Vec<PathBuf>,
    /// Each with a name such as "gmap correct".
    pub parts: Vec<(String, f64)>,
    pub by_hand: Vec<(String, f64)>,
}

/// All that was found of one hand-in.
#[derive(Default)]
pub struct Findings {
    /// Each name is its part's, a colon, and its own.
    pub checks: Vec<Check>,
    pub curves: Vec<Curve>,
    /// Why the parts with no checks have none, by the start of their names.
    pub bars: Vec<(&'static str, String)>,
}

impl Findings {
    /// `failure` is a sentence, and then any lines that show it.
    pub fn add(&mut self, part: &str, name: &str, failure: Option<String>) {
        let status = if failure.is_some() { Status::Fail } else { Status::Pass };
        self.checks.push(Check {
            name: format!("{part}: {name}"),
            status,
            message: failure.unwrap_or_default(),
            topic: Topic::Other,
        });
    }
}

impl Scheme {
    pub(crate) fn wants(&self, part: &str) -> bool {
        self.parts.iter().any(|(name, _)| name.starts_with(part))
    }

    /// With nothing earned, for one reason.
    pub(crate) fn unearned(&self, why: &str) -> Vec<Part> {
        let own =
            self.parts.iter().map(|it| (it, false)).chain(self.by_hand.iter().map(|it| (it, true)));
        own.map(|((name, most), is_by_hand)| Part::new(name.clone(), *most, why, is_by_hand))
            .collect()
    }

    pub(crate) fn earned(&self, findings: &Findings) -> Vec<Part> {
        let mut parts = self.unearned("");
        for part in parts.iter_mut().filter(|part| !part.is_by_hand) {
            let prefix = format!("{}: ", part.name);
            let own: Vec<&Check> =
                findings.checks.iter().filter(|it| it.name.starts_with(&prefix)).collect();
            if own.is_empty() {
                part.why.extend(
                    findings.bars.iter().find(|it| part.name.starts_with(it.0)).map(|it| &*it.1),
                );
                continue;
            }
            let passed = own.iter().filter(|it| it.status == Status::Pass).count();
            part.earned = part.most * passed as f64 / own.len() as f64;
            part.why =
                format!("it passes {passed} of {}", notice::text::counted(own.len(), "check"));
            let first = own.iter().find(|it| it.status == Status::Fail);
            part.why.extend(first.map(|it| {
                format!(", and fails \"{}\": {}", &it.name[prefix.len()..], it.headline())
            }));
        }
        parts
    }
}
