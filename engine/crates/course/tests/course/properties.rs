//! Generated classes, and damaged names and archives. `FUZZ_CASES` makes the runs longer.

use crate::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::collections::BTreeMap;

const NAMES: [&str; 12] = [
    "ada",
    ".ada",
    "bo b",
    "102",
    "zoë_1_2",
    "leebo_7_91_",
    "team_7_LATE_101_9001_",
    "anon_x9_5_",
    "Al Abe_12_assignsubmission_file",
    "Default group_assignsubmission_file_",
    "Lab_4_aabe_attempt_2026-03-02-09-05-11",
    "41207-88310 - Al Abe - Mar 2, 2026 905 AM",
];
const ENDINGS: [&str; 9] = [
    "/lib.rs",
    "/deep/er/x.rs",
    "/essay.pdf",
    ".rs",
    "_lib.rs",
    " - a.rs",
    ".txt",
    ".zip",
    "-1.tar.gz",
];

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u64() as usize % bound
    }

    /// A system's name, perhaps with a letter changed or a part cut out.
    fn name(&mut self) -> String {
        let mut letters: Vec<char> = NAMES[self.below(NAMES.len())].chars().collect();
        for _ in 0..self.below(4).saturating_sub(1) {
            let (at, length) = (self.below(letters.len()), self.below(3));
            letters.splice(
                at..letters.len().min(at + length),
                ['_', '-', ' ', '0', '9', 'é', '.'].into_iter().skip(self.below(7)).take(1),
            );
        }
        String::from_iter(letters).trim_end_matches('.').to_owned()
            + ENDINGS[self.below(ENDINGS.len())]
    }
}

fn cases() -> u64 {
    std::env::var("FUZZ_CASES").map_or(400, |cases| cases.parse::<u64>().unwrap() / 50)
}

#[test]
fn fuzz_every_file_is_one_hand_ins_or_is_named_and_packing_makes_no_difference() {
    for case in 0..cases() {
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(case));
        let mut files = BTreeMap::from([
            ("first/lib.rs".to_owned(), vec![]),
            ("second/lib.rs".to_owned(), vec![]),
        ]);
        for number in 0..dice.below(8) {
            let (name, text) = (dice.name(), format!("file {number}").into_bytes());
            let inner: &Files = &[("lib.rs", &text)];
            let bytes = if name.ends_with(".zip") {
                zipped(inner)
            } else if name.ends_with(".gz") {
                gzipped(&tarred(inner))
            } else {
                text
            };
            files.extend((!name.starts_with('/')).then_some((name, bytes)));
        }
        let files: Vec<(&str, &[u8])> =
            files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
        let desk = Desk::new();
        let forms = desk.forms(&files).map(|class| {
            let labels = class
                .hand_ins
                .iter()
                .flat_map(HandIn::labels)
                .chain(class.left_out.iter().map(|it| &*it.0));
            let tops: Vec<&str> = labels
                .map(|label| label.rsplit(std::path::MAIN_SEPARATOR).next().unwrap())
                .collect();
            for (name, _) in &files {
                let top = name.split('/').next().unwrap();
                assert_eq!(
                    tops.iter().filter(|it| **it == top).count(),
                    1,
                    "case {case}: {name} in {tops:?}"
                );
            }
            let mut pages: Vec<String> = class.hand_ins.iter().map(HandIn::page_name).collect();
            pages.sort();
            assert!(pages.windows(2).all(|pair| pair[0] != pair[1]), "case {case}: {pages:?}");
            class.hand_ins.iter().map(row).collect::<Vec<_>>()
        });
        assert_eq!([&forms[1], &forms[2]], [&forms[0]; 2], "case {case}");
    }
}

#[test]
fn fuzz_a_damaged_archive_stops_no_classmate() {
    let (desk, files) = (Desk::new(), [("a/lib.rs", &b"code"[..]), ("a/Cargo.toml", b"")]);
    let kinds = [zipped(&files), tarred(&files), gzipped(&tarred(&files))];
    for case in 0..cases() {
        let (mut dice, mut damaged) =
            (Dice(Xoshiro256PlusPlus::seed_from_u64(case)), kinds[case as usize % 3].clone());
        for _ in 0..=case % 4 {
            let at = dice.below(damaged.len().min(600));
            damaged[at] = dice.below(256) as u8;
        }
        let download = zipped(&[("ada_1_91_a.zip", &damaged), ("bo_2_92_lib.rs", b"code")]);
        let class = Class::read(&desk.write("class.zip", &download), &WORK).unwrap();
        assert_eq!(
            class.hand_ins.iter().map(row).collect::<Vec<_>>()[1..],
            ["bo (2): lib.rs=code"],
            "case {case}"
        );
    }
}
