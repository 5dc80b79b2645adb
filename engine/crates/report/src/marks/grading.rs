//! A class's way from its hand-ins to its files: marked, adjusted, and written as each is done.

use super::folder::MarksFolder;
use super::memory::{Memory, fingerprint};
use super::one_hand_in::Context;
use super::people::People;
use super::{Marks, Row};
use course::{Class, HandIn, Roster, System};
use judge::parallel;
use marking::{Adjustments, Mark, Marker, leads};
use notice::problem::Problem;
use notice::text::printable;
use std::path::Path;

pub struct Grading<'a> {
    pub marker: &'a dyn Marker,
    pub coursework: &'a course::Coursework,
    pub roster: Option<&'a Roster>,
    /// Whether a mark in the roster is replaced even if it is not ours.
    pub replace: bool,
    pub jobs: usize,
    /// No page may show the way to it.
    pub cache: &'a Path,
}

impl Grading<'_> {
    pub fn run(&self, class: &Class, mut folder: MarksFolder) -> anyhow::Result<Marks> {
        let (people, by_hand) = (People::of(class, self.roster), self.marker.by_hand());
        let adjustments = Adjustments::read(&folder.adjustments_file(), &people.all(), &by_hand)?;
        if !adjustments.is_empty() && self.is_another_assignment(class, &folder.memory) {
            let cause = format!(
                "nearly every hand-in is new, so {} may be another assignment's",
                folder.adjustments_file().display()
            );
            let help = "give each assignment its own --out; or move that file away for one run, and then put it back if it still applies";
            return Err(Problem::new(cause).help(help).into());
        }
        let mut delivery = folder.begin(&people.all(), &by_hand)?;

        let progress = folder.out.notices.progress(class.hand_ins.len() as u64, "hand-ins");
        let mut by_hand_in = Vec::new();
        let context =
            Context { grading: self, people: &people, adjustments: &adjustments, folder: &folder };
        let mark = |hand_in| context.mark(hand_in);
        parallel::try_in_order(self.jobs, class.hand_ins.iter(), mark, |marked| {
            progress(1);
            by_hand_in.push(marked.rows);
            marked.returned.iter().try_for_each(|(place, bytes)| delivery.add(place, bytes))
        })?;
        self.flag_likenesses(&mut by_hand_in)?;
        by_hand_in.iter().for_each(|rows| self.warn_of_levelling(rows, &folder));
        let mut rows: Vec<Row> = by_hand_in.into_iter().flatten().collect();
        for (owner, group) in people.absent.clone() {
            let own = adjustments.get(&owner.id);
            let of_group = people
                .adjustment_of(group.as_deref(), &adjustments)
                .filter(|it| it.check_stands_alone().is_ok());
            let Some(deciding) = of_group.or(own) else { continue };
            deciding.check_stands_alone()?;
            let (assessment, (path, fingerprint, files)) =
                (self.marker.nothing("nothing was handed in"), Default::default());
            let mark = Mark::new(&assessment, &Vec::from_iter(of_group.into_iter().chain(own)))?;
            rows.push(Row {
                owner,
                group,
                path,
                is_late: false,
                assessment,
                mark,
                fingerprint,
                files,
            });
        }
        for row in &mut rows {
            let adjustment = adjustments
                .get(&row.owner.id)
                .or(people.adjustment_of(row.group.as_deref(), &adjustments));
            if folder.memory.has_changed(&row.owner.id, &row.fingerprint, adjustment) {
                let flag =
                    "the hand-in has changed since it was adjusted, and the adjustment stays";
                folder.out.notices.warning(format_args!("{}: {flag}", row.who()));
                row.assessment.flags.push(flag.to_owned());
            }
        }
        let basis = self.marker.basis();
        let mut changes = folder.earlier.changes(&basis, &rows);
        if class.is_one {
            // The last run here may have been of another of the student's plugins.
            changes
                .moved
                .retain(|it| it.from.is_some() && rows.iter().any(|row| row.owner.id == it.id));
        }
        let safeguard = basis.sealed.then(|| self.marker.safeguard());
        let marks = Marks { basis, safeguard, rows, changes, folder: folder.out.path.clone() };
        folder.publish(&marks, delivery, self.roster, self.replace)?;
        Ok(marks)
    }

    /// Whether four in five of those who handed in before have handed in something else.
    fn is_another_assignment(&self, class: &Class, memory: &Memory) -> bool {
        let earlier = |hand_in: &HandIn| {
            memory.hand_in_of(&hand_in.members.first().map_or(&hand_in.owner, |it| &it.owner).id)
        };
        let known = Vec::from_iter(class.hand_ins.iter().filter_map(|it| Some((it, earlier(it)?))));
        let mut unchanged =
            known.iter().filter(|(it, hash)| *hash == fingerprint(&it.unpack(self.coursework)));
        let is_new_column =
            self.roster.is_some_and(|it| it.has_other_column_than(&memory.uploaded));
        // In a tiny class, everyone may well hand in again.
        known.len() >= if is_new_column { 1 } else { 5 } && unchanged.nth(known.len() / 5).is_none()
    }

    /// Each of `by_hand_in` has one hand-in's rows.
    fn flag_likenesses(&self, by_hand_in: &mut [Vec<Row>]) -> anyhow::Result<()> {
        let (mut owners, mut likenesses) = (Vec::new(), Vec::new());
        for (index, rows) in by_hand_in.iter().enumerate() {
            let Row { assessment, group, .. } = &rows[0];
            let of_group = assessment.components.iter().filter(|it| it.same_as.is_none());
            let of_group = of_group.map(|it| {
                (
                    format!("{} of {}", it.label, group.as_deref().unwrap_or_default()),
                    &it.assessment.likeness,
                )
            });
            likenesses.extend(of_group.chain([(rows[0].who(), &assessment.likeness)]));
            owners.resize(likenesses.len(), index);
        }
        let known = self.marker.known_likenesses()?;
        likenesses.extend(
            known.iter().map(|(name, likeness)| (format!("the installed {name}"), likeness)),
        );
        for (lead, index) in leads(&likenesses).into_iter().zip(owners) {
            by_hand_in[index].iter_mut().for_each(|row| row.assessment.flags.extend(lead.clone()));
        }
        Ok(())
    }

    fn warn_of_levelling(&self, rows: &[Row], folder: &MarksFolder) {
        let differ = rows.iter().any(|row| row.mark.share() != rows[0].mark.share());
        if differ && self.roster.is_some_and(|roster| roster.system == System::Canvas) {
            folder.out.notices.warning(format_args!(
                "marks differ within {}, and Canvas gives one member's to the whole group unless the assignment is set to \"Assign grades to each student individually\"",
                printable(rows[0].group.as_deref().unwrap_or_default())
            ));
        }
    }
}
