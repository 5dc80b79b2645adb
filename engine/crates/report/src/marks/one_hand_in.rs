//! One hand-in's way to its rows, its copy in `sources/`, and its pages.

use super::folder::{FEEDBACK, MarksFolder, SOURCES};
use super::people::People;
use super::{Grading, Row, feedback, feedback_text, memory};
use course::{Feedback, HandIn, Member, Owner, System, Unpacked, file_name};
use marking::{Adjustment, Adjustments, Assessment, Mark};
use notice::text::printable;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Context<'a> {
    pub grading: &'a Grading<'a>,
    pub people: &'a People<'a>,
    pub adjustments: &'a Adjustments,
    pub folder: &'a MarksFolder,
}

pub struct Marked {
    pub rows: Vec<Row>,
    /// Its files for `feedback.zip`.
    pub returned: Vec<(String, Vec<u8>)>,
}

/// What all who have a part in a hand-in share.
struct Assessed<'a> {
    whole: Assessment,
    doubts: Vec<String>,
    notes: Vec<String>,
    place: Option<PathBuf>,
    of_group: Option<&'a Adjustment>,
}

impl Context<'_> {
    pub fn mark(&self, hand_in: &HandIn) -> anyhow::Result<Marked> {
        let (mut unpacked, mut files) = (hand_in.unpack(self.grading.coursework), Vec::new());
        let home = sources_folder(&hand_in.owner);
        for (path, bytes) in unpacked.iter().flat_map(|it| &it.files) {
            files.push(self.put(format!("{SOURCES}/{home}/{path}"), bytes)?);
        }
        let fingerprint = memory::fingerprint(&unpacked);
        let (is_groups, name) = (!hand_in.members.is_empty(), &hand_in.owner.name);
        let (marker, contents) = (self.grading.marker, unpacked.as_mut().map_err(|why| &*why));
        let whole = if is_groups {
            marker.mark_group(name, contents)
        } else {
            marker.mark(name, contents)
        }?;
        let Unpacked { notes, doubts, excuses, passed_over, place, .. } =
            unpacked.unwrap_or_default();
        let of_group = self.people.adjustment_of(hand_in.group.as_deref(), self.adjustments);
        let excuses = if whole.reason.is_empty() { Vec::new() } else { excuses };
        let mut doubts = [hand_in.doubts.clone(), doubts, excuses].concat();
        if let Some(file) = passed_over.filter(|_| whole.lacks_work) {
            doubts.push(printable(&format!("{file} was left out, and may be the work")));
        }
        let plugins = whole.components.iter().filter(|it| !it.assessment.lacks_work).count();
        if hand_in.is_from_a_member && plugins < 2 {
            doubts.push("it has the group's name, and may be only one member's part".to_owned());
        }
        let assessed = Assessed { whole, doubts, notes, place, of_group };

        let itself = [Member { owner: hand_in.owner.clone(), plugin: None, doubt: None }];
        let (mut rows, mut returned) = (Vec::new(), Vec::new());
        for member in if is_groups { &hand_in.members[..] } else { &itself } {
            let (mut assessment, mark, feedback) = self.judge(&assessed, member, true)?;
            let page = match is_groups {
                true => file_name(&format!("{}.html", member.owner.id)),
                false => hand_in.page_name(),
            };
            files.push(self.put(format!("{FEEDBACK}/{page}"), feedback.html.as_bytes())?);
            returned.extend(match () {
                () if mark.held.is_some() => None,
                () if !is_groups => hand_in.feedback_file(&feedback),
                () => (hand_in.system == System::Plain).then(|| (page, feedback.html.into_bytes())),
            });
            lighten(&mut assessment);
            rows.push(Row {
                owner: member.owner.clone(),
                group: hand_in.group.clone(),
                path: hand_in.label().to_owned(),
                is_late: hand_in.is_late,
                assessment,
                mark,
                fingerprint: fingerprint.clone(),
                files: std::mem::take(&mut files),
            });
        }
        // A course system gives a group's file to every member, so it has nobody's own mark or comment.
        let is_released = rows.iter().any(|row| row.mark.held.is_none());
        if is_groups && is_released && hand_in.system != System::Plain {
            let (_, _, feedback) = self.judge(&assessed, &itself[0], false)?;
            let uploads = [hand_in].into_iter().chain(&hand_in.copies);
            returned.extend(uploads.filter_map(|it| it.feedback_file(&feedback)));
        }
        Ok(Marked { rows, returned })
    }

    /// `member` is a student, or else stands for the whole group.
    fn judge(
        &self,
        Assessed { whole, doubts, notes, place, of_group }: &Assessed,
        member @ Member { owner, doubt, .. }: &Member,
        is_a_student: bool,
    ) -> anyhow::Result<(Assessment, Mark, Feedback)> {
        let (mut assessment, mut seen) = (whole.for_member(member), HashSet::new());
        for doubt in doubts.iter().chain(doubt).filter(|it| seen.insert(*it)) {
            assessment.doubt(doubt.clone());
        }
        assessment.flags.extend(notes.clone());
        assessment.is_nobodys =
            is_a_student && self.grading.roster.is_some_and(|it| it.with_id(&owner.id).is_none());
        let own = self.adjustments.get(&owner.id).filter(|_| is_a_student);
        let mut mark =
            Mark::new(&assessment, &Vec::from_iter(of_group.iter().copied().chain(own)))?;
        if !is_a_student {
            mark.changes.push("This is the group's mark. Your own is in the gradebook.".to_owned());
        }
        let in_gradebook = self.in_gradebook(owner, &mark).filter(|_| is_a_student);
        let private: Vec<&Path> =
            place.as_deref().into_iter().chain([self.grading.cache]).collect();
        let data = feedback::data(owner, &assessment, &mark, in_gradebook, &private);
        let feedback =
            Feedback { text: feedback_text::of(&data), html: feedback::page(data, &assessment) };
        Ok((assessment, mark, feedback))
    }

    /// The mark as the gradebook will show it, and the most that it could be there.
    fn in_gradebook(&self, owner: &Owner, mark: &Mark) -> Option<(String, f64)> {
        let (roster, uploaded) = (self.grading.roster?, &self.folder.memory.uploaded);
        Some((
            roster.shown(&owner.id, mark.share()?, uploaded, self.grading.replace)?,
            roster.maximum,
        ))
    }

    /// Returns its name, and whether the engine's own is there.
    fn put(&self, name: String, bytes: &[u8]) -> anyhow::Result<(String, bool)> {
        self.folder.out.put(&name, bytes).map(|is_ours| (name, is_ours))
    }
}

/// These are on the student's page by now, and a class's would fill the memory.
fn lighten(assessment: &mut Assessment) {
    (assessment.lost_game, assessment.growth) = Default::default();
    assessment.work.iter_mut().for_each(|work| work.lines = Vec::new());
    assessment.components.iter_mut().for_each(|it| lighten(&mut it.assessment));
}

fn sources_folder(Owner { id, name }: &Owner) -> String {
    file_name(&if id == name { id.clone() } else { format!("{name}_{id}") })
}
