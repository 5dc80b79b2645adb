//! Whose each file and folder of a download is. Every one belongs to exactly one hand-in, or is
//! named as left out.

use crate::archive::Limits;
use crate::entry::{Entry, IsBuilt, is_hidden};
use crate::hand_in::HandIn;
use crate::system::{self, Named, System};
use notice::Notices;
use notice::problem::Problem;
use notice::text::printable;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// What the files of an assignment look like, by their names.
pub struct Coursework {
    /// Whether a file could be someone's work, in any language.
    pub is_code: fn(&str) -> bool,
    /// Whether a file is one that a hand-in starts from.
    pub is_main: fn(&str) -> bool,
    /// Whether the names in a folder are those at the top of one project.
    pub is_project: fn(&[&str]) -> bool,
    /// Whether a folder beside the students' is the course's own, from its name and those in it.
    pub is_courses: fn(&str, &[&str]) -> bool,
    pub is_built: IsBuilt,
    /// What two files have in common if they are builds of the same thing.
    pub build_name: fn(&str) -> Option<String>,
}

#[derive(Default)]
pub struct Class {
    /// By name.
    pub hand_ins: Vec<HandIn>,
    /// Each a label, and why.
    pub left_out: Vec<(String, &'static str)>,
    /// Whether the path was itself one hand-in.
    pub is_one: bool,
    /// Once it is joined.
    pub groups: Vec<crate::Group>,
}

impl Class {
    /// `path` is a download, a folder of hand-ins, or one hand-in.
    pub fn read(path: &Path, work: &Coursework) -> Result<Self, Problem> {
        let mut top = existing(path)?;
        if !(top.is_folder || top.is_archive() || (work.is_code)(&top.name)) {
            return Err(Problem::new(format!(
                "{} is not a folder, an archive or code",
                path.display()
            ))
            .help("name the download from the course system, or a folder of hand-ins"));
        }
        if !(top.is_folder || top.is_archive()) || system::is_one_upload(&top) {
            return Self::of_one(path, work);
        }
        let is_packed = !top.is_folder;
        loop {
            let entries = top.children(Limits::CLASS).map_err(|why| {
                Problem::new(format!("{} {}", path.display(), why.reason))
                    .help("download it again, or unpack it and name the folder")
            })?;
            let visible: Vec<&Entry> = entries.iter().filter(|it| !is_hidden(&it.name)).collect();
            match visible[..] {
                _ if are_one_hand_in(&visible, work) => return Self::of_one(path, work),
                // Packing a folder puts that folder around all that it holds.
                [only] if is_packed && only.is_folder && !system::is_one_upload(only) => {
                    top = only.clone()
                }
                _ => return Ok(Self::of(entries, path, work)),
            }
        }
    }

    /// `path` is all that one student uploaded.
    pub fn of_one(path: &Path, work: &Coursework) -> Result<Self, Problem> {
        let entry = existing(path)?;
        let (system, named) = system::read(std::slice::from_ref(&entry), work).remove(0);
        let hand_ins = vec![HandIn::new(system, vec![(entry, named)])];
        Ok(Self { hand_ins, is_one: true, ..Self::default() })
    }

    /// Tells of what was left out, and refuses a class in which nothing else is left.
    pub fn with_someone(self, path: &Path, notices: Notices) -> Result<Self, Problem> {
        self.tell_of_left_out(notices);
        if self.hand_ins.is_empty() {
            return Err(Problem::new(format!("{} holds no submissions", path.display()))
                .help("give the course system's download, a folder of hand-ins, or one hand-in"));
        }
        Ok(self)
    }

    pub fn tell_of_left_out(&self, notices: Notices) {
        let mut by_cause: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        self.left_out.iter().for_each(|(label, why)| by_cause.entry(why).or_default().push(label));
        for (why, labels) in by_cause {
            notices.note(printable(&format!("Left out, as {why}: {}", labels.join(", "))));
        }
    }

    fn of(entries: Vec<Entry>, path: &Path, work: &Coursework) -> Self {
        let mut class = Self::default();
        let (mut all, mut inner) = (Vec::new(), Vec::new());
        for entry in entries {
            match download_within(&entry, work) {
                _ if entry.path().is_some_and(|link| leads_back(link, path)) => {
                    class.left_out.push((entry.label, "a link back into the class"));
                }
                Some(theirs) => inner.extend(theirs),
                None => all.push(entry),
            }
        }
        // A download is often left beside what was unpacked from it.
        let mut seen: HashSet<String> = all.iter().map(|entry| entry.name.clone()).collect();
        for entry in inner {
            match seen.insert(entry.name.clone()) {
                true => all.push(entry),
                false => class.left_out.push((entry.label, "there twice")),
            }
        }
        let mut owners: BTreeMap<(System, String), Vec<(Entry, Named)>> = BTreeMap::new();
        for ((system, named), entry) in system::read(&all, work).into_iter().zip(all) {
            match why_nobodys(&entry, work).filter(|_| system == System::Plain) {
                Some(why) => class.left_out.push((entry.label, why)),
                None => owners.entry((system, named.key.clone())).or_default().push((entry, named)),
            }
        }
        class.hand_ins =
            owners.into_iter().map(|((system, _), all)| HandIn::new(system, all)).collect();
        class.hand_ins.sort_by_cached_key(|it| {
            (it.owner.name.clone(), it.owner.id.len(), it.owner.id.clone())
        });
        class
    }
}

fn existing(path: &Path) -> Result<Entry, Problem> {
    path.metadata().map(|_| Entry::on_disk(path)).map_err(|error| {
        Problem::new(format!("cannot read {}: {error}", path.display()))
            .help("name the download from the course system, a folder of hand-ins, or one hand-in")
    })
}

fn has_file(entry: &Entry, work: &Coursework, is_wanted: fn(&str) -> bool) -> bool {
    let files = entry.files(work.is_built).unwrap_or_default();
    files.iter().any(|file| is_wanted(file.name()) || file.is_archive())
}

fn are_one_hand_in(entries: &[&Entry], work: &Coursework) -> bool {
    let names: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let is_main = |entry: &&Entry| (work.is_main)(&entry.name);
    let holding = |is_wanted| {
        let others = entries.iter().filter(|it| !is_main(it) && (it.is_folder || it.is_archive()));
        others.filter(|entry| has_file(entry, work, is_wanted)).count()
    };
    // One loose file beside the students' folders is one more student's. A few may be its modules.
    let has_classmates = || holding(work.is_main) > 0 || holding(work.is_code) > 2;
    !entries.iter().any(|entry| system::is_one_upload(entry))
        && ((work.is_project)(&names) || (entries.iter().any(is_main) && !has_classmates()))
}

/// The uploads in a folder or an archive that is all one system's download, such as a section's.
fn download_within(entry: &Entry, work: &Coursework) -> Option<Vec<Entry>> {
    let is_on_disk = entry.is_archive() && entry.path().is_some();
    let can_hold =
        (entry.is_folder || is_on_disk) && !system::is_one_upload(entry) && !is_hidden(&entry.name);
    let entries = can_hold.then(|| entry.children(Limits::HAND_IN).ok())??;
    let named = system::read(&entries, work);
    let is_plain = |((system, _), entry): (&(System, Named), &Entry)| {
        *system == System::Plain && why_nobodys(entry, work).is_none()
    };
    // One such name is more likely a student's own, as `lab_1_2_final` is.
    let owners: HashSet<_> =
        named.iter().filter(|it| it.0 != System::Plain).map(|it| &it.1.key).collect();
    (owners.len() > 1 && !named.iter().zip(&entries).any(is_plain)).then_some(entries)
}

/// Why something that no course system has named is no hand-in.
fn why_nobodys(entry: &Entry, work: &Coursework) -> Option<&'static str> {
    let is_systems = entry.name.starts_with("._") || entry.name == "__MACOSX";
    if entry.is_folder {
        let children = entry.children(Limits::HAND_IN).unwrap_or_default();
        let names: Vec<&str> = children.iter().map(|it| it.name.as_str()).collect();
        if (work.is_courses)(&entry.name, &names) {
            return Some("the course's own");
        }
    }
    let is_broken_link = entry.path().is_some_and(|path| !path.exists());
    let may_be_empty = (entry.is_folder || is_broken_link) && !is_hidden(&entry.name);
    (is_systems || !(may_be_empty || has_file(entry, work, work.is_code))).then_some("not code")
}

/// Whether it is a link to a folder above the class, or to what is also reached without it.
fn leads_back(link: &Path, class: &Path) -> bool {
    let (Ok(target), Ok(class)) = (link.canonicalize(), class.canonicalize()) else { return false };
    let is_in_sight = |inner: &Path| !inner.iter().any(|step| is_hidden(&step.to_string_lossy()));
    link.is_symlink()
        && (class.starts_with(&target) || target.strip_prefix(&class).is_ok_and(is_in_sight))
}
