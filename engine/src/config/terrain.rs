//! Checks a map and a layout as either format reads them.

use super::Source;
use games::battle::Terrain;
use games::limits;
use notice::problem::{Problem, Problems};
use notice::text::{grouped, quoted};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

/// The map while it is being read. Places are byte offsets in the source.
pub struct MapDraft<'a> {
    source: &'a Source,
    entries: BTreeMap<String, (i64, usize)>,
    pub problems: Problems,
}

/// The layout while it is being read, against a finished map.
pub struct LayoutDraft<'a> {
    source: &'a Source,
    types: Vec<(String, i64)>,
    cells: Vec<u32>,
    missing: HashSet<String>,
    pub problems: Problems,
}

impl<'a> MapDraft<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, entries: BTreeMap::new(), problems: Problems::default() }
    }

    /// A value that was refused is passed on, so that its type is not also reported missing.
    pub fn add(&mut self, key: &str, value: Result<i64, Problem>, offset: usize) {
        let value = self.problems.keep(value).unwrap_or(0);
        if let Err(problem) = self.try_add(&normalise(key), value, offset) {
            self.problems.push(problem.at(self.source.place(offset)));
        }
    }

    fn try_add(&mut self, key: &str, value: i64, offset: usize) -> Result<(), Problem> {
        if key.chars().count() > limits::TYPE_LENGTH {
            let cause = format!(
                "the type {} is longer than {} characters",
                quoted(key),
                limits::TYPE_LENGTH
            );
            return Err(Problem::new(cause).help("give it a shorter name"));
        }
        if self.entries.len() == limits::TYPES {
            let cause = format!("the map has more than {} types", grouped(limits::TYPES));
            return Err(Problem::new(cause).help("use fewer types"));
        }
        let (first, first_offset) = *self.entries.entry(key.to_owned()).or_insert((value, offset));
        if first != value {
            let cause = format!("the type {} has two values, {first} and {value}", quoted(key));
            let help =
                format!("keep one of them; the other is at {}", self.source.place(first_offset));
            return Err(Problem::new(cause).help(help));
        }
        Ok(())
    }

    pub fn into_layout(self) -> LayoutDraft<'a> {
        LayoutDraft {
            source: self.source,
            types: self.entries.into_iter().map(|(key, (value, _))| (key, value)).collect(),
            cells: Vec::new(),
            missing: HashSet::new(),
            problems: self.problems,
        }
    }
}

impl LayoutDraft<'_> {
    pub fn add(&mut self, land: &str, offset: usize) {
        let land = normalise(land);
        match self.types.binary_search_by(|(key, _)| key.as_str().cmp(&land)) {
            Ok(index) => self.cells.push(index as u32),
            Err(_) if self.problems.is_full() || !self.missing.insert(land.to_string()) => {}
            Err(_) => self.problems.push(
                Problem::new(format!("the type {} is not in the map", quoted(&land)))
                    .at(self.source.place(offset))
                    .help("add it to the map with its value, or use a type that is there")
                    .suggest(
                        &land,
                        self.types
                            .iter()
                            .map(|(key, _)| key.as_str())
                            .filter(|key| decimal(key).is_none()),
                    ),
            ),
        }
    }

    pub fn finish(self, size: u32) -> Result<Terrain, Problems> {
        self.problems.into_result()?;
        Ok(Terrain { size, types: self.types, cells: self.cells })
    }
}

/// Writes a number one way, so that `5`, `05`, `+5` and `5.0` are one type. A word is unchanged.
fn normalise(key: &str) -> Cow<'_, str> {
    decimal(key).map_or(Cow::Borrowed(key), Cow::Owned)
}

/// The value of a number with no fraction, however it is written. A huge one saturates.
pub fn whole_number(text: &str) -> Option<i64> {
    let number = decimal(text).filter(|number| !number.contains('.'))?;
    Some(number.parse().unwrap_or(if number.starts_with('-') { i64::MIN } else { i64::MAX }))
}

fn decimal(text: &str) -> Option<String> {
    // Word processors turn a hyphen into a minus sign or a dash.
    let negative = text.strip_prefix(['-', '−', '–']);
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut all_digits = whole.bytes().chain(fraction.bytes()).peekable();
    if all_digits.peek().is_none() || !all_digits.all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    let sign = if negative.is_some() && (whole, fraction) != ("", "") { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    Some([sign, if whole.is_empty() { "0" } else { whole }, point, fraction].concat())
}
