//! Where in a zip of feedback each system looks for one student's.

use std::path::PathBuf;
use workshop::{Owner, Submission, System};

const FILE: &str = "feedback.html";

/// It is relative, and no two students have the same.
pub fn place(submission: &Submission) -> PathBuf {
    place_of(&submission.owner, &submission.entry)
}

/// `entry` is the name under which the system handed the work over.
fn place_of(owner: &Owner, entry: &str) -> PathBuf {
    let place = match owner.system {
        System::Canvas => canvas(&owner.id, entry),
        System::Moodle => moodle(&owner.id, entry),
        System::Plain => None,
    };
    place.unwrap_or_else(|| format!("{}.html", file_name(&owner.id)).into())
}

/// Canvas reads the user's id and an upload's from the name. Typed text has no upload.
fn canvas(id: &str, entry: &str) -> Option<PathBuf> {
    let (name, rest) = entry.split_once(&format!("_{id}_"))?;
    let is_number = |word: &&str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit());
    let upload = rest.split_once('_').map(|(upload, _)| upload).filter(is_number);
    let words: Vec<&str> = [name, id].into_iter().chain(upload).chain([FILE]).collect();
    Some(file_name(&words.join("_")).into())
}

/// Moodle takes the layout that it gave: a folder for each student, or a prefix on each file.
fn moodle(id: &str, entry: &str) -> Option<PathBuf> {
    let (_, rest) = entry.split_once(&format!("_{id}_assignsubmission_"))?;
    Some(match rest.split_once('_') {
        None | Some((_, "")) => PathBuf::from(file_name(entry)).join(FILE),
        Some((_, file)) => file_name(&[&entry[..entry.len() - file.len()], FILE].concat()).into(),
    })
}

/// One name that any system can store, and that stays different from every other.
fn file_name(text: &str) -> String {
    let spell = |c: char| match c.is_control() || "/\\:*?\"<>|%".contains(c) {
        true => format!("%{:02X}", u32::from(c)),
        false => c.to_string(),
    };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use System::{Canvas, Moodle, Plain};

    #[test]
    fn each_system_gets_the_layout_that_it_gave() {
        for (system, id, entry, expected) in [
            (Canvas, "7", "leesam_7_91_my_7_army.zip", "leesam_7_91_feedback.html"),
            (Canvas, "7", "müller_LATE_7_7_lib-1.rs", "müller_LATE_7_7_feedback.html"),
            (Canvas, "x9", "LATE_anon_x9_91_lib.rs", "LATE_anon_x9_91_feedback.html"),
            (Canvas, "7", "leesam_7_text.html", "leesam_7_feedback.html"),
            (
                Moodle,
                "7",
                "A B_7_assignsubmission_file",
                "A B_7_assignsubmission_file/feedback.html",
            ),
            (Moodle, "7", "A_7_assignsubmission_file_", "A_7_assignsubmission_file_/feedback.html"),
            (
                Moodle,
                "7",
                "A_7_assignsubmission_file_a_b.rs",
                "A_7_assignsubmission_file_feedback.html",
            ),
            (Plain, "ada", "ada.zip", "ada.html"),
            (Plain, "../section-2/cy", "section-2", "..%2Fsection-2%2Fcy.html"),
        ] {
            let owner = Owner { id: id.into(), name: String::new(), system };
            assert_eq!(place_of(&owner, entry), PathBuf::from(expected));
        }
    }
}
