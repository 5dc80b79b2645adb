//! The engine's own results, which a student who has marked their own work hands in with it. They
//! hold an older copy of that work.

use crate::entry::Listed;
use std::collections::HashSet;

/// A file that only one of our output folders has, and what else there is ours.
const OUTPUTS: [(&[&str], &[&str]); 2] = [
    (
        &["adjustments.csv", "marks.json"],
        &["sources", "feedback", "feedback.zip", "earlier", "marks.csv", "upload.csv"],
    ),
    (&["store.sqlite"], &[]),
];

/// Returns the files that were taken out.
pub fn take_from(files: &mut Vec<Listed>) -> Vec<Listed> {
    let mut ours = HashSet::new();
    for file in files.iter() {
        let folder = &file.steps[..file.steps.len() - 1];
        for (signs, others) in OUTPUTS.iter().filter(|it| it.0.contains(&file.name())) {
            ours.extend(signs.iter().chain(*others).map(|&it| [folder, &[it.into()]].concat()));
        }
    }
    let is_ours =
        |file: &mut Listed| (1..=file.steps.len()).any(|end| ours.contains(&file.steps[..end]));
    files.extract_if(.., is_ours).collect()
}
