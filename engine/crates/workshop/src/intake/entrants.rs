//! A class as a tournament enters it: every plugin by a name of its own.

use super::download::{self, HandIn};
use super::unpack::Unpacker;
use super::{System, is_raw, take_in};
use crate::find::submissions::{plugins_in, submissions, warn_of_several};
use crate::{Found, Workshop};
use games::game::Role;
use notice::Notices;
use notice::text::printable;
use std::collections::HashSet;
use std::path::Path;

impl Workshop {
    /// The plugins in a folder or a zip of submissions, in name order. A hand-in that has none is
    /// listed too, so that its owner is not silently missing from the gradebook.
    pub fn entrants(&self, class: &Path, role: Option<Role>) -> anyhow::Result<Vec<Found>> {
        let unpacker = Unpacker::new(&self.cache);
        if class.is_file() && Found::at(class).is_none() {
            let mut zipped = Vec::new();
            for hand_in in download::read(class, self.notices)? {
                zipped.extend(self.enter(&hand_in, hand_in.entrant_name(), role, &unpacker)?);
            }
            return Ok(joined(Vec::new(), zipped));
        }
        // What can play as it lies is named for its path, whoever's it is.
        let can_play = |found: &Found| Found::at(&found.path).is_some() && !is_raw(&found.path);
        let (playing, mut others): (Vec<_>, Vec<_>) =
            submissions(class, role, self.notices)?.into_iter().partition(can_play);
        let mut students = download::by_student(download::in_folder(class, Notices::UNHEARD)?);
        students.retain(|hand_in| hand_in.owner.system != System::Plain);

        let uploads: HashSet<&Path> = students.iter().flat_map(HandIn::paths).collect();
        others.retain(|found| {
            !found.path.ancestors().any(|path| uploads.contains(path))
                && (students.is_empty() || !download::is_download(&found.path))
        });
        let taken: HashSet<&Path> = playing.iter().flat_map(|it| it.path.ancestors()).collect();
        let mut newcomers = Vec::new();
        for hand_in in students.iter().filter(|it| !it.paths().any(|path| taken.contains(path))) {
            newcomers.extend(self.enter(hand_in, hand_in.entrant_name(), role, &unpacker)?);
        }
        for found in others {
            newcomers.extend(match is_raw(&found.path) {
                true => self.enter(&HandIn::at(&found.path), found.name, role, &unpacker)?,
                false => vec![found],
            });
        }
        Ok(joined(playing, newcomers))
    }

    fn enter(
        &self,
        hand_in: &HandIn,
        name: String,
        role: Option<Role>,
        unpacker: &Unpacker,
    ) -> anyhow::Result<Vec<Found>> {
        let submission = take_in(hand_in, role, unpacker)?;
        for note in &submission.notes {
            self.notices.note(printable(&format!("{name}: {note}")));
        }
        let mut plugins = submission.plugins.unwrap_or_default();
        // A path of the user's own reads better in a report than the cache's, and outlasts it.
        if let Some(path) = hand_in.paths().next()
            && hand_in.owner.system == System::Plain
            && plugins_in(&submission.folder, None).len() <= 1
        {
            return Ok(vec![Found::new(name, path.to_owned())]);
        }
        if plugins.is_empty() {
            return Ok(vec![Found::new(name, submission.folder)]);
        }
        let usual = hand_in.entrant_name();
        plugins.iter_mut().for_each(|found| found.name = found.name.replacen(&usual, &name, 1));
        warn_of_several(Path::new(&submission.label), &plugins, self.notices);
        Ok(plugins)
    }
}

/// Both in name order. A newcomer whose name is taken gets a number after it.
fn joined(mut entrants: Vec<Found>, newcomers: Vec<Found>) -> Vec<Found> {
    let mut names: HashSet<String> = entrants.iter().map(|found| found.name.clone()).collect();
    for mut found in newcomers {
        let numbered = (2..).map(|copy| format!("{} ({copy})", found.name));
        let mut choices = [found.name.clone()].into_iter().chain(numbered);
        found.name = choices.find(|name| names.insert(name.clone())).unwrap_or_default();
        entrants.push(found);
    }
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
    entrants
}
