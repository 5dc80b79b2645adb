//! A roster with the marks filled in, and what the instructor should know before importing it.

use super::{Roster, Student, sheet};
use crate::report::csv::{self, Cell};
use notice::problem::Problem;
use notice::text::printable;
use std::collections::{HashMap, HashSet};
use std::io;
use workshop::{Owner, System};

pub struct Upload {
    pub csv: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Roster {
    /// Refuses a roster that has none of the class, such as another course's.
    pub fn check_class<'a>(&self, owners: impl Iterator<Item = &'a Owner>) -> Result<(), Problem> {
        let ids = self.ids();
        let mut owners = owners.peekable();
        let example = owners.peek().map_or(String::new(), |it| named(&it.name, &it.id));
        if owners.any(|owner| self.knows_ids_of(owner) && ids.contains(&*owner.id)) {
            return Ok(());
        }
        let listed = named(&self.students[0].name, &self.students[0].id);
        Err(Problem::new(format!(
            "nobody who handed in is in the roster: the hand-ins start with {example}, and the roster with {listed}"
        ))
        .help("take both from the same assignment in the same system, and leave the files' names as they came"))
    }

    /// Each mark is a share of full marks. Someone with none keeps what the roster gave them.
    pub fn fill(&self, marks: &[(&Owner, f64)]) -> Upload {
        let ids = self.ids();
        let (listed, unlisted): (Vec<_>, Vec<_>) = marks
            .iter()
            .partition(|(owner, _)| self.knows_ids_of(owner) && ids.contains(&*owner.id));
        let by_id: HashMap<&str, (&Owner, f64)> =
            listed.iter().map(|&&it| (&*it.0.id, it)).collect();

        let mut new_marks = Vec::new();
        let [mut absent, mut excused, mut changed, mut renamed] = [const { Vec::new() }; 4];
        for student in &self.students {
            let who = named(&student.name, &student.id);
            let Some(&(owner, share)) = by_id.get(&*student.id) else {
                absent.push(who);
                new_marks.push(None);
                continue;
            };
            let mark = self.scaled(share);
            if owner.system == System::Moodle && !share_a_word(&owner.name, &student.name) {
                renamed.push(format!("{who} gets the mark of {}", owner.name));
            }
            if student.is_excused() {
                excused.push(who);
            } else if sheet::number(&student.mark).is_some_and(|old| old != mark) {
                changed.push(format!("{who} from {} to {mark}", student.mark));
            }
            new_marks.push(Some(mark).filter(|_| !student.is_excused()));
        }
        let unlisted = unlisted.iter().map(|(owner, _)| named(&owner.name, &owner.id)).collect();
        let warnings = [
            (absent, "are in the roster and handed in nothing, so they stay as they are"),
            (unlisted, "handed in and are not in the roster, so upload.csv lacks them"),
            (excused, "handed in and are excused, and stay so"),
            (changed, "have another mark already, which upload.csv would replace"),
            (
                renamed,
                "have another name in the download, so check that the roster is this assignment's",
            ),
        ];
        let warnings = warnings.into_iter().filter(|(names, _)| !names.is_empty());
        let warnings =
            warnings.map(|(names, what)| printable(&format!("these {what}: {}", names.join("; "))));
        let mut csv = Vec::new();
        self.write(&new_marks, &mut csv).expect("memory takes any write");
        Upload { csv, warnings: warnings.collect() }
    }

    fn ids(&self) -> HashSet<&str> {
        self.students.iter().map(|student| &*student.id).collect()
    }

    /// One system's id is someone else's in the other.
    fn knows_ids_of(&self, owner: &Owner) -> bool {
        owner.system == self.system || owner.system == System::Plain
    }

    /// Rounding must not pass the maximum, or Moodle skips the row.
    fn scaled(&self, share: f64) -> f64 {
        ((share * self.maximum * 100.0).round() / 100.0).clamp(0.0, self.maximum).abs()
    }

    /// Both systems take UTF-8 with commas and decimal points, whatever the site's language.
    fn write(&self, marks: &[Option<f64>], out: &mut Vec<u8>) -> io::Result<()> {
        let mut sheet = csv::Sheet::new(out, &self.headings)?;
        if let Some(cells) = &self.preamble {
            sheet.row(cells.iter().map(|cell| inert(cell)))?;
        }
        for (student, mark) in self.students.iter().zip(marks) {
            let mut cells: Vec<Cell> = student.cells.iter().map(|cell| inert(cell)).collect();
            if let Some(mark) = mark {
                cells[self.column] = csv::number(mark);
            }
            sheet.row(cells)?;
        }
        sheet.finish()
    }
}

impl Student {
    fn is_excused(&self) -> bool {
        self.mark.eq_ignore_ascii_case("EX")
    }
}

/// A zip can spell an accent otherwise, so one word in common will do.
fn share_a_word(one: &str, other: &str) -> bool {
    let words = |name: &str| -> HashSet<String> {
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    !words(one).is_disjoint(&words(other))
}

/// The file may be opened in a spreadsheet on its way. Moodle writes a dash for "never".
fn inert(cell: &str) -> Cell {
    if cell == "-" || sheet::number(cell).is_some() { csv::number(cell) } else { csv::text(cell) }
}

fn named(name: &str, id: &str) -> String {
    printable(&if name == id || name.is_empty() { id.into() } else { format!("{name} ({id})") })
}
