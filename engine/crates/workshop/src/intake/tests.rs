use super::limits::{MOST_BYTES, MOST_FILES};
use super::*;
use crate::Cache;
use notice::Notices;
use std::fs;
use std::io::{Cursor, Write};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const CODE: &[u8] = b"army_api::export! {}";
const OLD: &[u8] = b"army_api::export! { old }";
const MANIFEST: &[u8] = b"package.name = 'my-army'";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn whole_crate() -> Vec<u8> {
    zipped(&[("my-army/Cargo.toml", MANIFEST), ("my-army/src/lib.rs", CODE)])
}

struct Desk {
    folder: TempDir,
    workshop: Workshop,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { root: folder.path().join("cache") };
        Self { folder, workshop: Workshop::new(cache, Notices::UNHEARD) }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    /// The class in a download, which must read the same zipped and unpacked.
    fn class(&self, files: &[(&str, &[u8])]) -> Vec<String> {
        let download = zipped(files);
        let unpacked = TempDir::with_prefix_in("class", self.folder.path()).unwrap();
        ZipArchive::new(Cursor::new(&download)).unwrap().extract(&unpacked).unwrap();
        let [zipped, unpacked] = [&*self.write("class.zip", &download), unpacked.path()]
            .map(|path| self.workshop.class(path).unwrap().iter().map(row).collect::<Vec<_>>());
        assert_eq!(zipped, unpacked);
        zipped
    }
}

/// Says "code" if its one plugin is a crate that starts from [`CODE`].
fn row(Submission { owner, late, notes, plugins, .. }: &Submission) -> String {
    let what = match plugins.as_deref() {
        Ok([found]) => {
            let manifest = crate::manifest::Manifest::read(&found.path).unwrap();
            let root = manifest.table.get("lib").and_then(|lib| lib.get("path")?.as_str());
            let code = fs::read(found.path.join(root.unwrap_or("src/lib.rs"))).unwrap();
            if code == CODE { "code" } else { "other code" }
        }
        Ok(_) => "several",
        Err(why) => &why.reason,
    };
    let late = if *late { ", late" } else { "" };
    let notes: String = notes.iter().map(|note| format!("; {note}")).collect();
    format!("{} ({}){late}: {what}{notes}", owner.name, owner.id)
}

#[test]
fn canvas_gives_one_row_for_each_id() {
    let from_windows = zipped(&[("a\\Cargo.toml", MANIFEST), ("a\\src\\lib.rs", CODE)]);
    let class = Desk::new().class(&[
        ("leebo_1_90_my-army.zip", &whole_crate()),
        ("leebo_1_text.html", b"Here it is"),
        ("leebo_LATE_2_91_lib-1.rs", CODE),
        ("müller_3_92_lib.rs", CODE),
        ("müller_3_93_Cargo.toml", MANIFEST),
        ("o_neil2_4_94_lib.rs", OLD),
        ("o_neil2_LATE_4_100_lib-1.rs", CODE),
        ("pat_5_95_a.zip", &from_windows),
        ("pat_5_96_report.zip", &zipped(&[("report.pdf", b"%PDF")])),
        ("quinn_6_link.html", b"<a>"),
        ("rae_7_98_a.zip", &whole_crate()),
        ("rae_7_99_tests.rs", b"mod tests {}"),
        ("sam_8_101_lib.rs", OLD),
        ("sam_8_102_lib copy.rs", CODE),
        ("LATE_anon_x7_97_lib.rs", CODE),
    ]);
    assert_eq!(
        class,
        [
            "anon (x7), late: code",
            "leebo (1): code",
            "leebo (2), late: code",
            "müller (3): code",
            "o_neil2 (4), late: code; the later of 2 hand-ins counts",
            "pat (5): code",
            "quinn (6): has only typed text or a link, and no file",
            "rae (7): code; tests.rs is left out, since it is outside the crate",
            "sam (8): code; the later of 2 hand-ins counts",
        ]
    );
}

#[test]
fn moodle_gives_one_row_for_each_participant_in_all_its_layouts() {
    let class = Desk::new().class(&[
        ("Zoë Li_1_assignsubmission_file/my-army.zip", &whole_crate()),
        ("Zoë Li_1_assignsubmission_onlinetext/onlinetext.html", b"Hello"),
        ("Zoë Li_2_assignsubmission_file_/lib.rs", CODE),
        ("Zoë Li_3_assignsubmission_file_lib.rs", CODE),
        ("Zoë Li_3_assignsubmission_file_Cargo.toml", MANIFEST),
    ]);
    assert_eq!(class, ["Zoë Li (1): code", "Zoë Li (2): code", "Zoë Li (3): code"]);
}

#[test]
fn names_that_only_look_like_canvas_are_not_one_student() {
    let class = Desk::new()
        .class(&[("ada_2026_10_lab.zip", &whole_crate()), ("bo_2026_11_lab.zip", &whole_crate())]);
    assert_eq!(class.len(), 2, "{class:?}");
}

#[test]
fn in_a_plain_folder_no_neighbour_hides_a_zip() {
    let whole = whole_crate();
    let files = [
        ("ada.zip", &*whole),
        ("ada/notes.txt", b""),
        ("ada/plan.txt", b""),
        ("bo.zip", &whole),
        ("lib.rs", CODE),
    ];
    let class = Desk::new().class(&files);
    assert_eq!(class[1..], ["ada.zip", "bo.zip", "lib.rs"].map(|it| format!("{it} ({it}): code")));
}

#[test]
fn one_file_of_a_download_keeps_its_owner() {
    let desk = Desk::new();
    for (name, bytes) in [("ada_1_91_lib.rs", CODE), ("ada_1_91_a.zip", &whole_crate())] {
        assert_eq!(
            row(&desk.workshop.class(&desk.write(name, bytes)).unwrap()[0]),
            "ada (1): code"
        );
    }
}

#[test]
fn a_legacy_encoding_is_read() {
    let mut download = zipped(&[("m#ller_3_92_lib.rs", CODE), ("bo_4_93_lib.rs", CODE)]);
    while let Some(at) = download.windows(6).position(|bytes| bytes == b"m#ller") {
        download[at + 1] = 0x81;
    }
    let desk = Desk::new();
    let class = desk.workshop.class(&desk.write("class.zip", &download)).unwrap();
    assert_eq!(row(&class[1]), "müller (3): code");
}

#[test]
fn a_hand_in_past_a_limit_is_refused_alone() {
    let names: Vec<String> = (0..=MOST_FILES).map(|number| format!("{number}.rs")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let nested = (0..3).fold(whole_crate(), |inner, _| zipped(&[("inner.zip", &inner)]));
    let class = Desk::new().class(&[
        ("a_1_91_a.zip", &zipped(&[("lib.rs", &vec![0; MOST_BYTES as usize + 1])])),
        ("b_2_92_a.zip", &zipped(&many)),
        ("c_3_93_a.zip", &zipped(&[(&format!("{}lib.rs", "a/".repeat(33)), CODE)])),
        ("d_4_94_a.zip", &nested),
        ("e_5_95_a.zip", &whole_crate()[..100]),
        ("f_6_96_lib.rs", CODE),
    ]);
    let causes = ["64 MiB", "10,000 files", "32 deep", "zips within zips", "damaged", ": code"];
    assert_eq!(class.len(), causes.len());
    for (row, cause) in class.iter().zip(causes) {
        assert!(row.contains(cause), "{row}");
    }
}

#[test]
fn nothing_is_written_outside_the_hand_ins_folder() {
    let desk = Desk::new();
    let outside = desk.folder.path().join("outside.rs");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.add_symlink("link", desk.folder.path().to_str().unwrap(), options).unwrap();
    let climbs = ["../../../../outside.rs", "..\\..\\..\\outside.rs", outside.to_str().unwrap()];
    for name in ["lib.rs", "link/outside.rs"].iter().chain(&climbs) {
        zip.start_file(name, options).unwrap();
    }
    let path = desk.write("ada.zip", &zip.finish().unwrap().into_inner());
    let submission = desk.workshop.hand_in(&path).unwrap();
    assert!(submission.notes.contains(&"links are left out: link".to_owned()));
    let all = walkdir::WalkDir::new(desk.folder.path()).into_iter().flatten();
    let written: Vec<_> = all.filter(|entry| entry.file_name() == "outside.rs").collect();
    assert!(!written.is_empty());
    assert!(written.iter().all(|entry| entry.path().starts_with(&submission.folder)));
}

#[test]
fn an_unpacked_copy_that_was_changed_is_made_again() {
    let desk = Desk::new();
    let path = desk.write("ada.zip", &whole_crate());
    let first = desk.workshop.hand_in(&path).unwrap();
    fs::write(first.folder.join("my-army/src/lib.rs"), OLD).unwrap();
    assert_eq!(row(&desk.workshop.hand_in(&path).unwrap()), "ada.zip (ada.zip): code");
}

#[test]
fn fuzz_a_damaged_zip_stops_no_classmate() {
    let (desk, whole) = (Desk::new(), whole_crate());
    let cases =
        std::env::var("FUZZ_CASES").map_or(300, |cases| cases.parse::<usize>().unwrap() / 50);
    for case in 0..cases {
        let mut damaged = whole.clone();
        let noise = crate::hash([case.to_le_bytes()]).into_bytes();
        for change in noise.chunks(8).take(1 + case % 4) {
            let number = usize::from_str_radix(str::from_utf8(change).unwrap(), 16).unwrap();
            damaged[(number >> 8) % whole.len()] = number as u8;
        }
        let download = zipped(&[("ada_1_91_a.zip", &damaged), ("bo_2_92_lib.rs", CODE)]);
        let class = desk.workshop.class(&desk.write("class.zip", &download)).unwrap();
        assert_eq!((class.len(), &*row(&class[1])), (2, "bo (2): code"), "case {case}");
    }
}
