//! Each student's code, in a folder of their own.

use std::path::Path;
use std::{fs, io};
use walkdir::WalkDir;
use workshop::{Owner, Submission, is_litter};

/// Copies a hand-in's files, but for links and what tools leave lying about.
pub fn copy(submission: &Submission, sources: &Path) -> io::Result<()> {
    let (from, to) = (&submission.folder, sources.join(folder_name(&submission.owner)));
    let base = if from.is_dir() { from } else { from.parent().unwrap_or(from) };
    fs::create_dir_all(&to)?;
    let entries =
        WalkDir::new(from).into_iter().filter_entry(|it| it.depth() == 0 || !is_litter(it.path()));
    for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
        // What cannot be read is in the student's reason already, and must not stop the class.
        let Ok(mut file) = fs::File::open(entry.path()) else { continue };
        let copy = to.join(entry.path().strip_prefix(base).unwrap_or(entry.file_name().as_ref()));
        fs::create_dir_all(copy.parent().unwrap_or(&to))?;
        io::copy(&mut file, &mut fs::File::create(copy)?)?;
    }
    Ok(())
}

/// A name that every file system allows, and that no other student has.
fn folder_name(Owner { id, name, .. }: &Owner) -> String {
    let plain = |text: &str| -> String {
        let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
        text.chars().take(50).map(|c| if is_plain(c) { c } else { '-' }).collect()
    };
    let id_part = if plain(id) == *id {
        id.clone()
    } else {
        format!("{}-{}", plain(id), &workshop::hash([id])[..6])
    };
    if id == name { id_part } else { format!("{}_{id_part}", plain(name)) }
}
