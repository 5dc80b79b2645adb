//! Checks a map and a layout as either format reads them.

use super::Source;
use games::battle::Terrain;
use games::battle::effects::EffectSet;
use games::limits;
use notice::problem::{Problem, Problems};
use notice::text::{grouped, quoted};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

/// The words of a layout that are left for an effects plugin to explain, each with its first place.
pub type Functions = BTreeMap<String, String>;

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
    /// `None` if the config names no effects plugin.
    functions: Option<&'a mut Functions>,
    /// Those words in the order met. A cell numbers them after the map's types.
    added: Vec<String>,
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

    pub fn into_layout(self, functions: Option<&'a mut Functions>) -> LayoutDraft<'a> {
        LayoutDraft {
            source: self.source,
            types: self.entries.into_iter().map(|(key, (value, _))| (key, value)).collect(),
            cells: Vec::new(),
            missing: HashSet::new(),
            functions,
            added: Vec::new(),
            problems: self.problems,
        }
    }
}

impl LayoutDraft<'_> {
    pub fn add(&mut self, land: &str, offset: usize) {
        let land = normalise(land);
        match self.types.binary_search_by(|(key, _)| key.as_str().cmp(&land)) {
            Ok(index) => self.cells.push(index as u32),
            Err(_) if self.add_function(&land, offset) => {}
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

    fn add_function(&mut self, word: &str, offset: usize) -> bool {
        let Some(functions) = self.functions.as_mut().filter(|_| decimal(word).is_none()) else {
            return false;
        };
        let index = self.added.iter().position(|known| known == word).unwrap_or(self.added.len());
        if index == EffectSet::MOST_NAMES {
            return false;
        }
        if index == self.added.len() {
            functions.insert(word.to_owned(), self.source.place(offset));
            self.added.push(word.to_owned());
        }
        self.cells.push((self.types.len() + index) as u32);
        true
    }

    pub fn finish(mut self, size: u32) -> Result<Terrain, Problems> {
        self.problems.into_result()?;
        self.types.extend(self.added.into_iter().map(|word| (word, 0)));
        Ok(with_types(Terrain { size, types: self.types, cells: self.cells }, []))
    }
}

/// The same cells, with these types added or given these values, and all the types sorted.
pub fn with_types(terrain: Terrain, more: impl IntoIterator<Item = (String, i64)>) -> Terrain {
    let Terrain { size, types: old, mut cells } = terrain;
    let types = Vec::from_iter(old.iter().cloned().chain(more).collect::<BTreeMap<_, _>>());
    let new_index =
        |(name, _): &(String, i64)| types.partition_point(|(other, _)| other < name) as u32;
    let new_indices: Vec<u32> = old.iter().map(new_index).collect();
    cells.iter_mut().for_each(|cell| *cell = new_indices[*cell as usize]);
    Terrain { size, types, cells }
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
