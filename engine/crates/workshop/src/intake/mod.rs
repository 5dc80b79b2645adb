//! From a course system's download to each student's code, whatever form they handed it in.

mod choice;
mod download;
mod entrants;
mod files;
mod layout;
mod limits;
mod loose;
mod naming;
#[cfg(test)]
mod tests;
mod unpack;

use crate::find::found::folder_name;
use crate::find::submissions::{plugins_in, plugins_of, why_no_plugin};
use crate::{Attempt, Found, Unusable, Workshop};
use download::{Content, HandIn};
use games::game::Role;
use notice::interrupt;
use notice::problem::Problem;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use unpack::Unpacker;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Canvas,
    Moodle,
    Plain,
}

/// A student. With no course system, both the id and the name are their file's or folder's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Owner {
    pub id: String,
    pub name: String,
    pub system: System,
}

/// The hand-in that counts for one student.
#[derive(Clone, Debug)]
pub struct Submission {
    pub owner: Owner,
    /// Where it is, for people: `submissions.zip/doejane_123_456_lib.rs`.
    pub label: String,
    /// Its top-level name in the download, which feedback must be named after to go back.
    pub entry: String,
    /// All of its code, or a lone library. What needed no unpacking is where the student's
    /// files are, with any `target/` and links.
    pub folder: PathBuf,
    pub late: bool,
    pub notes: Vec<String>,
    /// Never empty.
    pub plugins: Result<Vec<Found>, Unusable>,
}

impl Workshop {
    /// One for each student in a folder or a zip, by name. A path that is itself a hand-in gives one.
    pub fn class(&self, entrants: &Path) -> anyhow::Result<Vec<Submission>> {
        let unpacker = Unpacker::new(&self.cache);
        let hand_ins = download::read(entrants, self.notices)?;
        hand_ins.iter().map(|hand_in| take_in(hand_in, None, &unpacker)).collect()
    }

    /// `path` is all that one student uploaded.
    pub fn hand_in(&self, path: &Path) -> anyhow::Result<Submission> {
        path.metadata().map_err(|error| {
            Problem::new(format!("cannot read the hand-in {}: {error}", path.display()))
                .help("name a crate, a zip, a lib.rs or a library")
        })?;
        take_in(&HandIn::at(path), None, &Unpacker::new(&self.cache))
    }

    /// The crate or library that `found` stands for, which may have to be unpacked.
    pub(crate) fn plugin_of(&self, found: &Found) -> Attempt<Found> {
        if let Some(refusal) = unpack::refusal_at(&self.cache, &found.path) {
            return Ok(Err(refusal));
        }
        if !is_raw(&found.path) {
            return Ok(why_no_plugin(&found.path).map_or_else(|| Ok(found.clone()), Err));
        }
        Ok(self.hand_in(&found.path)?.plugins.and_then(|plugins| match &plugins[..] {
            [only] => Ok(Found { name: found.name.clone(), ..only.clone() }),
            _ => Err(Unusable::new("holds several plugins, and not one", "hand in only one")),
        }))
    }
}

/// Whether a path has code that cannot be built as it lies.
fn is_raw(path: &Path) -> bool {
    match Found::at(path) {
        Some(_) => loose::is_flattened(path),
        None => plugins_in(path, None).is_empty() && files::has_source_or_zip(path),
    }
}

/// `role` helps to choose among a whole lab's plugins.
fn take_in(
    hand_in: &HandIn,
    role: Option<Role>,
    unpacker: &Unpacker,
) -> anyhow::Result<Submission> {
    interrupt::check()?;
    let name = hand_in.entrant_name();
    let (choices, mut passed_over) = (choice::latest_first(hand_in), None);
    for (index, choice) in choices.iter().enumerate() {
        let mut notes = Vec::new();
        let (folder, plugins, has_code) = match in_place(choice, &hand_in.owner, role) {
            Some((path, plugins)) => {
                let has_code = plugins.is_ok();
                (path.to_owned(), plugins, has_code)
            }
            None => {
                let (folder, record) = unpacker.unpack(&name, choice.files())?;
                notes.extend(record.notes);
                let plugins = record.refusal.map_or_else(|| Ok(plugins_in(&folder, role)), Err);
                (folder, plugins, !record.has_no_code)
            }
        };
        let hand_ins = choices.len() - index - 1 + choice.versions;
        if hand_ins > 1 {
            let which = if hand_ins == 2 { "later" } else { "latest" };
            notes.insert(0, format!("the {which} of {hand_ins} hand-ins counts"));
        }
        notes.extend(
            choice
                .strays
                .iter()
                .map(|it| format!("{} is left out, since it is outside the crate", it.file)),
        );
        let submission = Submission {
            owner: hand_in.owner.clone(),
            label: choice.main.label.clone(),
            entry: choice.main.entry.clone(),
            folder,
            late: choice.uploads.iter().any(|upload| upload.late),
            notes,
            plugins: plugins.map(|plugins| named(plugins, &name)),
        };
        // A zipped report that follows the code is no second hand-in.
        if has_code {
            return Ok(submission);
        }
        passed_over.get_or_insert(submission);
    }
    Ok(passed_over.expect("a hand-in has an upload"))
}

/// The plugins of an upload that is on the disk, unless it would gain by being unpacked.
fn in_place<'a>(
    choice: &choice::Choice<'a>,
    owner: &Owner,
    role: Option<Role>,
) -> Option<(&'a Path, Result<Vec<Found>, Unusable>)> {
    let [upload] = choice.uploads[..] else { return None };
    let Content::OnDisk { path, class } = &upload.content else { return None };
    if upload.is_typed || (owner.system != System::Plain && !path.is_dir()) {
        return None;
    }
    let plugins = plugins_of(class, path, role);
    let has_crate = plugins.iter().any(|found| found.path.is_dir());
    if plugins.iter().any(|found| loose::is_flattened(&found.path))
        || (!has_crate && files::has_source_or_zip(path))
    {
        return None;
    }
    Some((path, if plugins.is_empty() { Err(no_plugin(path)) } else { Ok(plugins) }))
}

fn no_plugin(path: &Path) -> Unusable {
    let reason = why_no_plugin(path).map_or("has no plugin".to_owned(), |why| why.reason);
    Unusable::new(reason, limits::WHAT_TO_HAND_IN)
}

/// One plugin has its student's name, and several have it before their own.
fn named(mut plugins: Vec<Found>, name: &str) -> Vec<Found> {
    for found in &mut plugins {
        let own = found.name.strip_prefix(&folder_name(&found.submission));
        found.name = format!("{name}{}", own.filter(|own| own.starts_with('/')).unwrap_or(""));
    }
    plugins
}
