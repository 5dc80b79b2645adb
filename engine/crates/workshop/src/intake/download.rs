//! Whose each file and folder of a download is.

use super::files::{self, Listed};
use super::limits;
use super::naming::{self, Named, has_extension, is_copy_of};
use super::{Owner, System};
use crate::find::found::{canonical_name, entries_of, library_name, library_stem};
use crate::find::submissions::{
    has_handed_in_extension, is_handed_in, is_unpacked, plugins_in, student_entries,
};
use crate::manifest::Manifest;
use crate::{Found, Unusable};
use notice::Notices;
use notice::problem::Problem;
use notice::text::spelled;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// All that is there from one student.
pub struct HandIn {
    pub owner: Owner,
    /// Never empty.
    pub uploads: Vec<Upload>,
}

/// One file or folder at the top of a download.
pub struct Upload {
    pub entry: String,
    pub label: String,
    pub content: Content,
    pub is_folder: bool,
    owner: Owner,
    pub late: bool,
    pub order: u64,
    pub file: String,
    pub is_typed: bool,
}

pub enum Content {
    OnDisk {
        path: PathBuf,
        class: PathBuf,
    },
    /// By their paths in the folder, or one file by its name.
    Zipped(Vec<Listed>),
}

impl HandIn {
    pub fn at(path: &Path) -> Self {
        let upload = Upload::on_disk(path, path).plain();
        Self { owner: upload.owner.clone(), uploads: vec![upload] }
    }

    /// Those of its uploads that are not in a zip.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.uploads.iter().filter_map(|upload| match &upload.content {
            Content::OnDisk { path, .. } => Some(&**path),
            Content::Zipped(_) => None,
        })
    }

    /// Its name in a tournament, which a new upload does not change.
    pub fn entrant_name(&self) -> String {
        let Owner { id, name, system } = &self.owner;
        match system {
            System::Plain => library_name(Path::new(name)).unwrap_or_else(|| canonical_name(name)),
            _ => canonical_name(&format!("{name}-{id}")),
        }
    }
}

impl Upload {
    fn new(entry: String, label: String, content: Content, is_folder: bool) -> Self {
        let Named { owner, late, order, file, is_typed } =
            naming::read(&entry).unwrap_or_else(|| naming::plain(&entry, is_folder));
        Self { entry, label, content, is_folder, owner, late, order, file, is_typed }
    }

    fn on_disk(path: &Path, class: &Path) -> Self {
        // `.` and `..` have no name of their own.
        let real = path.canonicalize().unwrap_or_default();
        let entry = spelled(path.file_name().or(real.file_name()).unwrap_or_default());
        let content = Content::OnDisk { path: path.to_owned(), class: class.to_owned() };
        Self::new(entry, spelled(path.as_os_str()), content, path.is_dir())
    }

    fn plain(self) -> Self {
        let Named { owner, late, order, file, is_typed } =
            naming::plain(&self.entry, self.is_folder);
        Self { owner, late, order, file, is_typed, ..self }
    }

    fn is_plain(&self) -> bool {
        self.owner.system == System::Plain
    }

    /// Its files, under the names that the student gave them.
    pub fn files(&self) -> Result<Vec<Listed>, Unusable> {
        let mut files = match &self.content {
            Content::OnDisk { path, .. } => files::on_disk(path)?,
            Content::Zipped(files) => files.clone(),
        };
        if !self.is_folder && !self.file.is_empty() {
            files.iter_mut().for_each(|file| file.steps = vec![self.file.clone()]);
        }
        Ok(files)
    }
}

/// The students at `path`, by name.
pub fn read(path: &Path, notices: Notices) -> Result<Vec<HandIn>, Problem> {
    let is_file = path.is_file();
    let uploads = if is_file && is_zip(path) {
        in_zip(path).map_err(|why| {
            Problem::new(format!("{} {}", path.display(), why.reason))
                .help("download it again, or unpack it and name the folder")
        })?
    } else if is_one_hand_in(path) {
        None
    } else if is_file {
        return Err(Problem::new(format!("{} is not a folder or a zip", path.display()))
            .help("name the zip from the course system, or a folder of submissions"));
    } else {
        Some(in_folder(path, notices)?)
    };
    Ok(by_student(uploads.unwrap_or_else(|| vec![Upload::on_disk(path, path)])))
}

fn is_zip(path: &Path) -> bool {
    has_extension(&path.to_string_lossy(), "zip")
}

/// Whether a zip is beside what was unpacked from it.
fn is_spare_zip(path: &Path) -> bool {
    path.is_file() && is_zip(path) && is_unpacked(path)
}

fn is_one_hand_in(path: &Path) -> bool {
    let has_root = || {
        let entries = entries_of(path).unwrap_or_default();
        let names: Vec<_> = entries.iter().flat_map(|it| it.file_name()).map(spelled).collect();
        are_one_crate(&names) && plugins_in(path, None).iter().all(|found| found.path.is_file())
    };
    let is_source = path.is_file() && has_extension(&path.to_string_lossy(), "rs");
    is_source || (Found::at(path).is_some() && !has_students(path)) || has_root()
}

/// Whether a folder with a `Cargo.toml` is a workspace that an instructor made of a class.
fn has_students(folder: &Path) -> bool {
    let is_workspace = Manifest::read(folder).is_ok_and(|it| it.is_workspace_alone());
    is_workspace && !["armies", "boards"].iter().any(|shelf| folder.join(shelf).is_dir())
}

/// Whether the names in a folder are those of one student's files.
fn are_one_crate(names: &[String]) -> bool {
    // Beside several zips, a `lib.rs` is one more student's.
    let has_zips = names.iter().filter(|name| has_extension(name, "zip")).count() > 1;
    let is_a_part = |name: &String| {
        name == "src" || name == "Cargo.toml" || (is_copy_of(name, "lib.rs") && !has_zips)
    };
    names.iter().all(|name| naming::read(name).is_none()) && names.iter().any(is_a_part)
}

pub fn in_folder(folder: &Path, notices: Notices) -> Result<Vec<Upload>, Problem> {
    let (mut uploads, mut inner) = (Vec::new(), Vec::new());
    for path in student_entries(folder, notices)? {
        let upload = Upload::on_disk(&path, folder);
        if is_spare_zip(&path) {
            continue;
        }
        match upload.is_plain().then(|| download_within(&path)).flatten() {
            Some(theirs) => inner.extend(theirs),
            None if !upload.is_plain() || is_students(&path) => uploads.push(upload),
            None => {}
        }
    }
    // A download is often left beside what was unpacked from it.
    let mut seen: HashSet<_> = uploads.iter().map(|upload| upload.entry.clone()).collect();
    uploads.extend(inner.into_iter().filter(|it| seen.insert(it.entry.clone())));
    Ok(uploads)
}

fn is_students(path: &Path) -> bool {
    is_handed_in(path) || !plugins_in(path, None).is_empty()
}

pub fn is_download(path: &Path) -> bool {
    download_within(path).is_some()
}

/// The uploads in a zip or a folder that is all one system's download, such as a section's.
fn download_within(path: &Path) -> Option<Vec<Upload>> {
    let uploads = if path.is_dir() {
        let entries = entries_of(path).ok()?.into_iter();
        let entries = entries.filter(|it| !is_spare_zip(it));
        entries.map(|entry| Upload::on_disk(&entry, path)).collect()
    } else {
        is_zip(path).then(|| in_zip_within(path, limits::MOST_LISTING_BYTES).ok()?)??
    };
    // One such name is more likely a student's own, as `lab_1_2_final` is.
    let owners: HashSet<_> = uploads.iter().map(|upload| &upload.owner.id).collect();
    (owners.len() > 1 && !uploads.iter().any(Upload::is_plain)).then_some(uploads)
}

fn in_zip(path: &Path) -> Result<Option<Vec<Upload>>, Unusable> {
    in_zip_within(path, u64::MAX)
}

/// `None` if the zip is one student's.
fn in_zip_within(path: &Path, mut allowance: u64) -> Result<Option<Vec<Upload>>, Unusable> {
    let (mut label, name) =
        (spelled(path.as_os_str()), spelled(path.file_name().unwrap_or_default()));
    let file = File::open(path).map_err(|error| limits::unreadable(&name, error))?;
    let mut files = files::in_zip(file, &name, &mut allowance)?;
    while let Some(wrapper) = files.first().map(|file| file.steps[0].clone())
        && naming::read(&wrapper).is_none()
        && files.iter().all(|file| file.steps.len() > 1 && file.steps[0] == wrapper)
    {
        files.iter_mut().for_each(|file| drop(file.steps.remove(0)));
        label = format!("{label}{MAIN_SEPARATOR}{wrapper}");
    }
    let mut tops: BTreeMap<(String, bool), Vec<Listed>> = BTreeMap::new();
    for mut file in files {
        let is_folder = file.steps.len() > 1;
        let top = if is_folder { file.steps.remove(0) } else { file.steps[0].clone() };
        tops.entry((top, is_folder)).or_default().push(file);
    }
    let names: Vec<String> = tops.keys().map(|(name, _)| name.clone()).collect();
    if are_one_crate(&names) {
        return Ok(None);
    }
    let is_code = |file: &Listed| {
        let name = Path::new(file.name());
        has_handed_in_extension(name) || library_name(name).is_some()
    };
    let folders =
        tops.iter().filter(|((_, is_folder), files)| *is_folder && files.iter().any(is_code));
    let with_code: HashSet<String> = folders.map(|((name, _), _)| name.clone()).collect();
    let is_unpacked =
        |name: &str| name.rsplit_once('.').is_some_and(|(stem, _)| with_code.contains(stem));
    let uploads = tops.into_iter().map(|((entry, is_folder), files)| {
        let label = format!("{label}{MAIN_SEPARATOR}{entry}");
        Upload::new(entry, label, Content::Zipped(files), is_folder)
    });
    let is_students = |upload: &Upload| {
        let name = Path::new(&upload.entry);
        match upload.is_folder {
            true => upload.entry != "army-api",
            false if is_zip(name) && is_unpacked(&upload.entry) => false,
            false => {
                !upload.is_plain() || library_name(name).is_some() || has_handed_in_extension(name)
            }
        }
    };
    Ok(Some(uploads.filter(is_students).collect()))
}

pub fn by_student(uploads: Vec<Upload>) -> Vec<HandIn> {
    let impostors = impostors(&uploads);
    let mut students: HashMap<(System, String), HandIn> = HashMap::new();
    for mut upload in uploads {
        if upload.owner.system == System::Canvas && impostors.contains(&upload.owner.id) {
            upload = upload.plain();
        }
        // Two builds of one library are one hand-in. On the disk, only one of them is listed.
        let is_zipped_file = matches!(upload.content, Content::Zipped(_)) && !upload.is_folder;
        let id = match library_stem(Path::new(&upload.entry)) {
            Some(stem) if upload.is_plain() && is_zipped_file => format!("{stem}/"),
            _ => upload.owner.id.clone(),
        };
        let new = || HandIn { owner: upload.owner.clone(), uploads: Vec::new() };
        students.entry((upload.owner.system, id)).or_insert_with(new).uploads.push(upload);
    }
    let mut students: Vec<HandIn> = students.into_values().collect();
    students.sort_by_cached_key(|HandIn { owner, .. }| {
        (owner.name.clone(), owner.id.len(), owner.id.clone(), owner.system)
    });
    students
}

/// The ids in names that only look like Canvas's, such as `ada_2026_10_lab.zip` beside
/// `bo_2026_11_lab.zip`. In Canvas's, an id has one name and a file's id has one file.
fn impostors(uploads: &[Upload]) -> HashSet<String> {
    let (mut names, mut files) = (HashMap::new(), HashSet::new());
    let from_canvas = uploads.iter().filter(|upload| upload.owner.system == System::Canvas);
    let is_impostor = |Upload { owner, order, is_typed, .. }: &&Upload| {
        *names.entry(owner.id.clone()).or_insert_with(|| owner.name.clone()) != owner.name
            || !(*is_typed || files.insert((owner.id.clone(), *order)))
    };
    from_canvas.filter(is_impostor).map(|upload| upload.owner.id.clone()).collect()
}
