//! The plugins in a folder as students hand them in: nested, and among stray files.

use super::found::{canonical_name, entries_of, folder_name, is_litter};
use super::lab;
use super::names::spell_out_clashes;
use crate::manifest::Manifest;
use crate::{Found, Unusable};
use games::game::Role;
use notice::Notices;
use notice::problem::Problem;
use notice::text::{printable, shorten};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const DEEPEST: usize = 4;
const WHAT_TO_NAME: &str = "name a folder that holds many crates or libraries";
const HANDED_IN: [&str; 7] = ["zip", "gz", "tgz", "tar", "7z", "rar", "rs"];

enum Kind {
    Plugin(Found),
    Workspace,
    ArmyApi,
    Other,
}

impl Kind {
    fn of(path: &Path) -> Self {
        match Manifest::read(path) {
            Ok(manifest) if manifest.is_workspace_alone() => Self::Workspace,
            Ok(manifest) if manifest.package_name() == Some("army-api") => Self::ArmyApi,
            _ => Found::at(path).map_or(Self::Other, Self::Plugin),
        }
    }
}

/// One `Found` for each submission, each with a name of its own.
///
/// What looks like a submission but holds no plugin is listed too, so that its owner is not
/// silently missing from the gradebook.
pub fn submissions(
    folder: &Path,
    role: Option<Role>,
    notices: Notices,
) -> Result<Vec<Found>, Problem> {
    if let Kind::Plugin(_) = Kind::of(folder) {
        let cause = format!("{} is one plugin, and not a folder of them", folder.display());
        return Err(Problem::new(cause).help(WHAT_TO_NAME));
    }
    let mut all = Vec::new();
    for entry in student_entries(folder, notices)? {
        let found = Search::new(folder, role).submission(&entry, 1);
        warn_of_several(&entry, &found, notices);
        all.extend(found.is_empty().then(|| without_plugin(&entry)).flatten());
        all.extend(found);
    }
    spell_out_clashes(&mut all);
    Ok(all)
}

/// What is in a folder of submissions, but for litter and links that lead back into it.
pub fn student_entries(folder: &Path, notices: Notices) -> Result<Vec<PathBuf>, Problem> {
    let (name, search) = (folder.display(), Search::new(folder, None));
    let entries = entries_of(folder).map_err(|error| {
        Problem::new(format!("cannot read the entrants in {name}: {error}")).help(WHAT_TO_NAME)
    })?;
    let (detours, entries): (Vec<_>, _) = entries.into_iter().partition(|it| search.is_detour(it));
    for link in detours.iter().map(|link| link.display()) {
        notices.warning(format_args!("{link} is passed over: it is a link back into {name}"));
    }
    Ok(entries)
}

/// No rule can tell a section's folder from a student's that has a backup in it.
pub fn warn_of_several(folder: &Path, found: &[Found], notices: Notices) {
    let plugins = found.iter().filter(|found| Found::at(&found.path).is_some());
    let names: Vec<&str> = plugins.map(|found| found.name.as_str()).collect();
    if names.len() > 1 {
        let cause = format!(
            "{} holds {} plugins, and each is entered: {}",
            folder.display(),
            names.len(),
            shorten(&names.join(", "), 200)
        );
        let help = "if they are one student's, remove all but one, since a backup copy moves the others' scores";
        notices.warning(Problem::new(printable(&cause)).help(help));
    }
}

/// The plugins at or under `path`. `role` helps to choose among a whole lab's.
pub fn plugins_in(path: &Path, role: Option<Role>) -> Vec<Found> {
    plugins_of(path, path, role)
}

/// Those of one student in the folder `class`, and none that a link borrows from a classmate.
pub fn plugins_of(class: &Path, student: &Path, role: Option<Role>) -> Vec<Found> {
    Search::new(class, role).submission(student, 0)
}

/// A search of one submission, which meets no plugin twice, whatever links there are.
struct Search {
    role: Option<Role>,
    /// The folder of submissions. This and the paths below have their links resolved.
    class: PathBuf,
    seen: HashSet<PathBuf>,
}

impl Search {
    fn new(class: &Path, role: Option<Role>) -> Self {
        Self { role, class: class.canonicalize().unwrap_or_default(), seen: HashSet::new() }
    }

    fn submission(&mut self, path: &Path, depth: usize) -> Vec<Found> {
        let mut found = self.within(path, depth);
        found.iter_mut().for_each(|found| found.submission = path.to_owned());
        found
    }

    /// Whether this is a link to a folder above it, or to what is also reached without it.
    fn is_detour(&self, path: &Path) -> bool {
        let Some(target) = path.canonicalize().ok().filter(|_| path.is_symlink()) else {
            return false;
        };
        let is_above = path.parent().and_then(|parent| parent.canonicalize().ok());
        let is_above = is_above.iter().chain([&self.class]).any(|below| below.starts_with(&target));
        let mut way_down = target.ancestors().take_while(|step| *step != self.class);
        is_above || (target.starts_with(&self.class) && !way_down.any(is_litter))
    }

    /// A folder that holds just one plugin gives it its own name, since the folder is the student's
    /// and the crate's name is the template's. One that holds several puts its name before theirs.
    fn within(&mut self, path: &Path, depth: usize) -> Vec<Found> {
        let is_workspace = match Kind::of(path) {
            Kind::Plugin(found) => return vec![found],
            Kind::ArmyApi => return Vec::new(),
            _ if depth >= DEEPEST => return Vec::new(),
            kind => matches!(kind, Kind::Workspace),
        };
        let (mut found, mut empty) = (Vec::new(), Vec::new());
        for entry in entries_of(path).unwrap_or_default() {
            if self.is_detour(&entry) || entry.canonicalize().is_ok_and(|it| !self.seen.insert(it))
            {
                continue;
            }
            match self.within(&entry, depth + 1) {
                none if none.is_empty() => empty.push(entry),
                inner => found.extend(inner),
            }
        }
        lab::keep_own(&mut found, path, self.role);
        if let [first, second] = &found[..]
            && (is_built_from(first, second, path) || is_built_from(second, first, path))
        {
            found.retain(|found| found.path.is_dir());
        }
        if let [only] = &mut found[..] {
            only.name = folder_name(path);
            return found;
        }
        if !found.is_empty() && !is_workspace {
            found.extend(empty.iter().filter_map(|entry| without_plugin(entry)));
        }
        let prefix = folder_name(path);
        found.iter_mut().for_each(|found| found.name = format!("{prefix}/{}", found.name));
        found
    }
}

/// Whether a library in `folder` has the name that cargo would give it from a crate. They are then
/// one submission, and the source is what is graded.
fn is_built_from(library: &Found, source: &Found, folder: &Path) -> bool {
    let package = || Manifest::read(&source.path).ok()?.package_name().map(canonical_name);
    library.path.is_file()
        && library.path.parent() == Some(folder)
        && package().is_some_and(|name| name == library.name)
}

fn without_plugin(path: &Path) -> Option<Found> {
    is_handed_in(path).then(|| Found::new(folder_name(path), path.to_owned()))
}

/// A folder, a broken link, loose source, or an archive that has not been unpacked.
pub fn is_handed_in(path: &Path) -> bool {
    if path.is_file() {
        has_handed_in_extension(path) && !is_unpacked(path)
    } else {
        let is_tournaments_output = path.join("store.lock").exists();
        !is_tournaments_output && folder_name(path) != "army-api"
    }
}

/// Whether a folder of an archive's name is beside it, with code in it.
pub fn is_unpacked(archive: &Path) -> bool {
    let folder = archive.with_extension("");
    let is_code = |path: &Path| has_handed_in_extension(path) || Found::at(path).is_some();
    let mut entries = WalkDir::new(&folder).max_depth(DEEPEST).into_iter().flatten();
    folder.is_dir() && entries.any(|entry| is_code(entry.path()))
}

pub fn has_handed_in_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    HANDED_IN.iter().any(|kind| extension.eq_ignore_ascii_case(kind))
}

/// Why there is no plugin at a path, if there is none.
pub fn why_no_plugin(path: &Path) -> Option<Unusable> {
    let reason = match Kind::of(path) {
        Kind::Plugin(_) => return None,
        Kind::ArmyApi => "is a copy of army-api, and not a plugin".to_owned(),
        _ if plugins_in(path, None).len() > 1 => "holds several plugins, and not one".to_owned(),
        _ if path.is_dir() => format!(
            "has no crate with a file named Cargo.toml, and no library, within {} levels of \
             folders, other than stock plugins",
            DEEPEST - 1
        ),
        _ => "is not a library, a crate or a zip; if it is an archive, unpack it".to_owned(),
    };
    let advice = "give one crate's whole folder, with its Cargo.toml and src/, or one library";
    Some(Unusable::new(reason, advice))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// The submissions' names, where each manifest is that of the package `my-army`.
    fn names(files: &[&str]) -> Vec<String> {
        let class = tempfile::tempdir().unwrap();
        for file in files {
            let (path, package) = file.split_once('=').unwrap_or((file, "my-army"));
            let path = class.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("package.name = '{package}'")).unwrap();
        }
        let found = submissions(class.path(), Some(Role::Army), Notices::UNHEARD).unwrap();
        found.into_iter().map(|found| found.name).collect()
    }

    #[test]
    fn what_looks_like_ours_hides_no_student() {
        let files = [
            "ada/Cargo.toml",
            "ada/store.lock",
            "bo/my-army/Cargo.toml",
            "bo/store.lock",
            "cy/Cargo.toml=army-api",
            "army-api/Cargo.toml=army-api",
            "grades/store.lock",
        ];
        assert_eq!(names(&files), ["ada", "bo", "cy"]);
    }

    #[test]
    fn a_library_is_left_out_only_beside_its_own_source() {
        assert_eq!(names(&["ada/code/Cargo.toml", "ada/libmy_army.so"]), ["ada"]);
        assert_eq!(names(&["am/ada/Cargo.toml", "am/libeve.so"]), ["am/ada", "am/eve"]);
        assert_eq!(names(&["am/ada/Cargo.toml", "am/eve/libmy_army.so"]), ["am/ada", "am/eve"]);
    }
}
