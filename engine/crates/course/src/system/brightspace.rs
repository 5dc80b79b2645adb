//! Brightspace. Its download has every attempt, under numbers that no gradebook has, so students
//! are known by name.

use super::{CourseSystem, Named, PAGE, System, id};
use crate::file_name::file_name;
use crate::hand_in::HandIn;
use crate::roster::{Roster, Student, choose};
use crate::spreadsheet::{CsvFile, Row, Sheet, number};
use notice::problem::Problem;
use notice::text::quoted;

const DASH: &str = " - ";
const END: &str = "End-of-Line Indicator";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub struct Brightspace;

impl CourseSystem for Brightspace {
    /// `41207-88310 - Al Abe - Mar 2, 2026 905 AM`, as a folder or with ` - FILENAME` after it.
    fn read_name(&self, entry: &str) -> Option<Named> {
        let parts: Vec<&str> = entry.split(DASH).collect();
        let (user, _) =
            parts[0].split_once('-').filter(|(user, folder)| id(user).and(id(folder)).is_some())?;
        let at = date_at(&parts)?;
        let (attempt, file) = (time(parts[at]), parts[at + 1..].join(DASH));
        // Attempts whose order is not known are taken together, and differing code is then held.
        Some(Named {
            attempt: attempt.unwrap_or(0),
            ..Named::new(user, &parts[1..at].join(DASH), Some(&file))
        })
    }

    fn read_roster(&self, file: &CsvFile, column: Option<&str>) -> Option<Result<Roster, Problem>> {
        let is_header = |row: &Row, _: Option<&Row>| row.position(END).is_some();
        Some(file.sheet(is_header)?.and_then(|sheet| gradebook(&sheet, column)))
    }

    fn find(&self, hand_in: &HandIn, roster: &Roster) -> Vec<usize> {
        (0..roster.students.len())
            .filter(|&at| roster.students[at].is_called(&hand_in.owner.name))
            .collect()
    }

    fn page_name(&self, hand_in: &HandIn) -> String {
        let entry = &hand_in.uploads[0].0;
        let parts: Vec<&str> = entry.name.split(DASH).collect();
        let attempt = parts[..=date_at(&parts).expect("it was read before")].join(DASH);
        match entry.name == attempt {
            true => format!("{}/{PAGE}", file_name(&attempt)),
            false => file_name(&format!("{attempt}{DASH}{PAGE}")),
        }
    }
}

/// A name may have a dash in it, but no year.
fn date_at(parts: &[&str]) -> Option<usize> {
    let has_year = |part: &str| {
        part.split(|it: char| !it.is_ascii_digit()).any(|it| it.len() == 4 && it.starts_with("20"))
    };
    (2..parts.len()).find(|&at| has_year(parts[at]))
}

/// `Mar 2, 2026 905 AM` or `2 March 2026 0905`, as a number that grows with time.
fn time(date: &str) -> Option<u64> {
    let date = date.to_lowercase();
    let month = MONTHS.iter().position(|month| date.contains(month))? as u64;
    let numbers: Vec<u64> = date
        .split(|it: char| !it.is_ascii_digit())
        .flat_map(str::parse::<u16>)
        .map(u64::from)
        .collect();
    let clock = match *numbers.get(2..)? {
        [clock] => clock,
        [hour, minute] => 100 * hour + minute,
        _ => return None,
    };
    let clock = match (date.ends_with("am"), date.ends_with("pm")) {
        (false, false) => clock,
        (_, is_afternoon) => clock % 1200 + 1200 * u64::from(is_afternoon),
    };
    Some(((numbers[1] * 12 + month) * 32 + numbers[0]) * 10_000 + clock)
}

/// The title in `Lab 4 Points Grade <Numeric MaxPoints:100>`, or nothing for any other heading.
fn title(heading: &str) -> Vec<&str> {
    heading.split_once(" Points Grade").map_or(Vec::new(), |(title, _)| vec![title])
}

fn gradebook(sheet: &Sheet, wanted: Option<&str>) -> Result<Roster, Problem> {
    let header = &sheet.header;
    let takes_marks = |&column: &usize| !title(header.text(column)).is_empty();
    let column =
        choose(sheet, &Vec::from_iter((0..header.width()).filter(takes_marks)), wanted, title)?;
    let points =
        header.text(column).split_once("MaxPoints:").and_then(|it| it.1.split([' ', '>']).next());
    let maximum = points.and_then(number).filter(|&it| it > 0.0).ok_or_else(|| {
        sheet.problem(
            header,
            format!("{} has no MaxPoints to scale marks by", quoted(header.text(column))),
        )
    })?;
    let keys = ["OrgDefinedId", "Username", "Email"];
    let kept =
        keys[..2].iter().chain(&["Last Name", "First Name"]).flat_map(|it| header.position(it));
    let kept = kept.chain([column]).chain(header.position(END)).collect();
    let mut roster = Roster::new(System::Brightspace, sheet, kept, column, maximum);
    for row in &sheet.rows {
        let id = keys[..2]
            .iter()
            .map(|it| sheet.cell(row, it).trim_start_matches('#'))
            .find(|it| !it.is_empty());
        let name = ["First Name", "Last Name"].map(|it| sheet.cell(row, it)).join(" ");
        roster.add(sheet, row, Student::new(id.unwrap_or_default(), name.trim()), &keys)?;
    }
    Ok(roster)
}
