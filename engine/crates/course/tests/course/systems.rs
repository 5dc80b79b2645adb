//! What each course system gives, and what it takes back.

use crate::*;
use course::Feedback;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,,10
\"Abe, Al\",101,102,aabe@uni.edu,A,\n\"Birch, Bo\",102,0555,bbirch@uni.edu,A,\n\"Cedar, Cy\",103,777,ccedar@uni.edu,A,";

/// Each hand-in's file for the zip of feedback, as the class that it would be read as.
fn returned(files: &Files) -> Vec<String> {
    let desk = Desk::new();
    let feedback = Feedback { html: "page".into(), text: "words".into() };
    let [class, ..] = desk.forms(files);
    let back = class.hand_ins.iter().filter_map(|hand_in| hand_in.feedback_file(&feedback));
    let opened = |(name, bytes): (String, Vec<u8>)| {
        let one = Class::of_one(&desk.write(&format!("back/{name}"), &bytes), &WORK).unwrap();
        let files = one.hand_ins[0].unpack(&WORK).unwrap().files;
        format!("{name}: {}", files.into_values().next().unwrap().escape_ascii())
    };
    back.map(opened).collect()
}

#[test]
fn canvas_gives_one_hand_in_for_each_id() {
    let files: &Files = &[
        ("leebo_1_90_army.zip", &zipped(&[("a\\lib.rs", b"1")])),
        ("leebo_1_text.html", b"Here it is"),
        ("leebo_LATE_2_91_lib-1.rs", b"2"),
        ("müller_3_92_lib.rs", b"3"),
        ("müller_3_93_heap.rs", b"h"),
        ("quinn_6_link.html", b"<a>"),
        ("LATE_anon_x7_97_lib.rs", b"7"),
        ("team_7_101_9001_a.tar-1.gz", &gzipped(&tarred(&[("lib.rs", b"8")]))),
        ("vi_205_9002_4_lab.rs", b"9"),
    ];
    let expected = [
        "anon (x7), late: lib.rs=7",
        "leebo (1): a/lib.rs=1",
        "leebo (2), late: lib-1.rs=2",
        "müller (3): heap.rs=h; lib.rs=3",
        "quinn (6): ",
        "team_7 (101): lib.rs=8",
        "vi (205): 4_lab.rs=9",
    ];
    assert_eq!(rows(files, ""), expected);
    let expected = [
        "LATE_anon_x7_97_lib.rs: words",
        "leebo_1_90_army.zip: page",
        "leebo_LATE_2_91_lib-1.rs: words",
        "müller_3_92_lib.rs: words",
        "team_n7_101_9001_a.tar-1.gz: page",
        "vi_205_9002_4_lab.rs: words",
    ];
    assert_eq!(returned(files), expected);
    assert_eq!(
        course::copy_of("lib-0a1b2c3d-1111-2222-3333-444455556666.rs"),
        ("lib.rs".into(), 8)
    );
}

#[test]
fn a_roster_gives_the_names_and_fits_no_anonymous_or_foreign_class() {
    assert_eq!(
        rows(&[("abeal_101_9_lib.rs", b""), ("x_9_8_lib.rs", b"")], CANVAS),
        ["Abe, Al (101): lib.rs=", "x (9): lib.rs=; it fits nobody in the roster"]
    );
    for (name, words) in [
        ("anon_101_9_lib.rs", "anonymous"),
        ("Al Abe_101_assignsubmission_file_lib.rs", "the same system"),
    ] {
        let desk = Desk::new();
        let [mut class, ..] = desk.forms(&[(name, b"")]);
        assert!(
            roster(CANVAS).join(&mut class.hand_ins).unwrap_err().to_string().contains(words),
            "{name}"
        );
    }
    assert_eq!(rows(&[("ada_2026_10_lab.rs", b""), ("bo_2026_11_lab.rs", b"")], "").len(), 2);
}

#[test]
fn a_plain_folder_is_joined_on_the_column_that_fits() {
    let owners = |names: &[&str]| -> Vec<String> {
        let paths: Vec<String> = names
            .iter()
            .map(|it| if it.ends_with(".rs") { it.to_string() } else { format!("{it}/lib.rs") })
            .collect();
        let files: Vec<(&str, &[u8])> = paths.iter().map(|path| (&**path, &b""[..])).collect();
        rows(&files, CANVAS).iter().map(|row| row.split(": ").next().unwrap().to_owned()).collect()
    };
    let all = ["Abe, Al (101)", "Birch, Bo (102)", "Cedar, Cy (103)"];
    assert_eq!(owners(&["102", "555", "777"]), all, "by SIS id");
    assert_eq!(owners(&["101.rs", "102.rs", "103.rs"]), all);
    assert_eq!(owners(&["AAbe", "bbirch@uni.edu", "cy_cedar"]), all);
    assert_eq!(owners(&["102", "ccedar"]), ["102 (102?)", all[2]], "two columns fit differently");
    assert_eq!(owners(&["103", "555", "777"])[0], "103 (103?)", "it is nobody's SIS id");
    assert_eq!(owners(&["101", "aabe"]), ["101 (101?)", "aabe (aabe)"], "both fit one student");
}

#[test]
fn moodle_has_three_layouts_and_its_worksheet_knows_drafts_lateness_and_locks() {
    let files: &Files = &[
        ("Zoë Li_1_assignsubmission_file/army.zip", &zipped(&[("lib.rs", b"1")])),
        ("Zoë Li_1_assignsubmission_onlinetext/onlinetext.html", b"Hello"),
        ("Zoë Li_2_assignsubmission_file_/lib.rs", b"2"),
        ("Zoë Li_3_assignsubmission_file_lib.rs", b"3"),
        ("Team Owl_4_assignsubmission_file/lib.rs", b"4"),
    ];
    let worksheet = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 1,Zoë Li,Submitted for grading - 2 hours late -  - ,,10,Yes,Monday,-,Keep me
Participant 2,Zoë Li,Draft (not submitted) -  - ,,10,Yes,Monday,-,
Participant 3,Zoë Li,Submitted for grading -  - ,,10,No,Monday,-,
Participant 4,Di Dale,No submission - Assignment is overdue,,10,Yes,-,-,";
    let expected = [
        "Team Owl (4?): lib.rs=4; it fits nobody in the roster",
        "Zoë Li (1), late: lib.rs=1",
        "Zoë Li (2): lib.rs=2; its status in Moodle is \"Draft (not submitted)\"",
        "Zoë Li (3): lib.rs=3",
    ];
    assert_eq!(rows(files, worksheet), expected);
    let (csv, warnings) = upload(worksheet, &["1", "3"]);
    assert_eq!((csv.lines().count(), csv.contains("Keep me")), (2, false));
    assert!(
        warnings.contains("locked or overridden, which no upload can change: Zoë Li (3)"),
        "{warnings}"
    );
    let expected = [
        "Zoë Li_1_assignsubmission_file/",
        "Zoë Li_2_assignsubmission_file_/",
        "Zoë Li_3_assignsubmission_file_",
    ];
    assert_eq!(returned(files)[1..], expected.map(|it| format!("{it}feedback.html: page")));
}

#[test]
fn blackboard_marks_the_latest_attempt_and_reads_its_receipts() {
    let receipt = b"Name: Al Abe (a_abe)\r\nFiles:\r\n\tOriginal filename: my heap.rs\r\n\tFilename: Lab_4_a_abe_attempt_2026-03-02-09-05-11_my20heap.rs";
    let files: &Files = &[
        ("Lab_4_a_abe_attempt_2026-03-01-23-59-59_lib.rs", b"old"),
        ("Lab_4_a_abe_attempt_2026-03-02-09-05-11_my20heap.rs", b"new"),
        ("Lab_4_a_abe_attempt_2026-03-02-09-05-11.txt", receipt),
        ("Lab_4_b_birch_attempt_2026-03-01-10-00-00_lib.rs", b"only"),
        ("Lab_4_b_birch_attempt_2026-03-02-10-00-00.txt", b"Sorry"),
    ];
    let expected = [
        "Al Abe (a_abe): my heap.rs=new; the latest of 2 attempts counts",
        "b_birch (b_birch): lib.rs=only; its latest attempt has no code, so an earlier one was marked",
    ];
    assert_eq!(rows(files, ""), expected);
    let grades = "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 90 Score] |1\tLab 4 [Total Pts: 20 Score] |664617
Abe\tAl\ta_abe\t3\tNeeds Grading\nBirch\tBo\tb_birch\t3\t";
    assert!(rows(files, grades)[1].starts_with("Bo Birch (b_birch)"));
    let expected =
        "Last Name,First Name,Username,Lab 4 [Total Pts: 20 Score] |664617\nAbe,Al,a_abe,10\n";
    assert_eq!(upload(grades, &["a_abe"]).0, expected);
}

#[test]
fn brightspace_is_joined_by_name_and_two_of_one_name_are_in_doubt() {
    let files: &Files = &[
        ("41207-88310 - Al Abe - Mar 2, 2026 1205 AM/lib.rs", b"night"),
        ("41207-88310 - Al Abe - Mar 2, 2026 105 PM/lib.rs", b"last"),
        ("41207-88310 - Al Abe - Mar 2, 2026 905 AM/lib.rs", b"morning"),
        ("41208-88310 - Sam Lee - Feb 28, 2026 1100 PM - my - lib.rs", b"sam"),
        ("index.html", b"<html>"),
    ];
    let grades = "OrgDefinedId,Username,Last Name,First Name,Lab 4 Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#007,#aabe,Abe,Al,,#\n#8,#sl,Lee,Sam,,#\n#9,#sl2,Lee,Sam,,#";
    let expected = [
        "Al Abe (007): lib.rs=last; the latest of 3 attempts counts",
        "Sam Lee (41208): my - lib.rs=sam; it fits both Sam Lee (8) and Sam Lee (9)",
    ];
    assert_eq!(rows(files, grades), expected);
    assert_eq!(upload(grades, &["007"]).0.lines().nth(1), Some("#007,#aabe,Abe,Al,10,#"));
    let expected = [
        "41207-88310 - Al Abe - Mar 2, 2026 105 PM/feedback.html: page",
        "41208-88310 - Sam Lee - Feb 28, 2026 1100 PM - feedback.html: page",
    ];
    assert_eq!(returned(files), expected);
}

#[test]
fn in_a_plain_folder_nobody_is_hidden_by_a_neighbour_a_dot_or_a_long_name() {
    let long = format!("{}/lib.rs", "n".repeat(254));
    let files: &Files = &[
        ("lib.rs", b"loose"),
        (".dot/lib.rs", b"dot"),
        ("ada/lib.rs", b"old"),
        ("ada.zip", &zipped(&[("lib.rs", b"new")])),
        ("bo/lib.rs", b"same"),
        ("bo.zip", &zipped(&[("bo/lib.rs", b"same")])),
        (&long, b"long"),
    ];
    let expected = [
        ".dot (.dot): lib.rs=dot",
        "ada (ada): ada (unpacked)/lib.rs=new; ada/lib.rs=old",
        "bo (bo): bo/lib.rs=same",
        "lib.rs (lib.rs): lib.rs=loose",
    ];
    assert_eq!(rows(files, "")[..4], expected);
    let desk = Desk::new();
    desk.write(&desk.forms(files)[0].hand_ins[4].page_name(), b"it can be stored");
}
