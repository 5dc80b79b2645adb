//! The lab's text format: `Armies N`, `Map` and its pairs, `Layout N` and its cells.

use super::Source;
use super::terrain::Functions;
use super::terrain::{LayoutDraft, MapDraft, whole_number};
use games::battle::Terrain;
use games::limits;
use notice::problem::{Problem, Problems};
use notice::text::{counted, grouped, quoted};
use std::ops::RangeInclusive;

const SHAPE: &str = "the file is `Armies N`, then `Map` and pairs of a type and its value, then `Layout N` and N by N types";

pub struct LabFile {
    pub seats: usize,
    pub seats_place: String,
    pub terrain: Terrain,
}

pub fn parse(source: &Source, functions: Option<&mut Functions>) -> Result<LabFile, Problems> {
    let mut words = Words { source, offset: 0 };
    let mut word = words.expect("`Armies`")?;
    let seats_place = source.place(word.offset);
    let mut seats = 2;
    if word.is("armies") {
        seats = words.number("the number of armies", limits::SEATS)? as usize;
        word = words.expect("`Map`")?;
    }
    if !word.is("map") {
        let problem = Problem::new(format!("expected `Map`, but found {}", quoted(word.text)));
        return Err(problem
            .at(source.place(word.offset))
            .help(SHAPE)
            .suggest(word.text, ["Armies", "Map"])
            .into());
    }
    let map = read_map(&mut words)?;
    let terrain = read_layout(&mut words, map.into_layout(functions))?;
    Ok(LabFile { seats, seats_place, terrain })
}

/// Reads up to and including the word `Layout`.
fn read_map<'a>(words: &mut Words<'a>) -> Result<MapDraft<'a>, Problems> {
    let mut map = MapDraft::new(words.source);
    if !words.clone().any(|word| word.is("layout")) {
        let nearest = words
            .clone()
            .find(|word| strsim::jaro_winkler(&word.text.to_lowercase(), "layout") > 0.85);
        let place = words.source.place(nearest.map_or(words.end(), |word| word.offset));
        return Err(Problem::new("the word `Layout` is missing").at(place).help(SHAPE).into());
    }
    while let Some(key) = words.next().filter(|key| !key.is("layout")) {
        let what = format!("the value of the type {}", quoted(key.text));
        if words.clone().next().is_some_and(|value| value.is("layout")) {
            let problem =
                Problem::new(format!("{what} is missing")).at(words.source.place(key.offset));
            map.problems.push(
                problem.help(
                    "give every type in the map one value; the gap may be on an earlier line",
                ),
            );
        } else {
            map.add(&key.text.to_lowercase(), words.number(&what, limits::EFFECT), key.offset);
        }
        if map.problems.is_full() {
            return Err(map.problems);
        }
    }
    Ok(map)
}

fn read_layout(words: &mut Words, mut layout: LayoutDraft) -> Result<Terrain, Problems> {
    let Some(size) = layout.problems.keep(words.number("the layout's size", limits::BOARD_SIZE))
    else {
        return Err(layout.problems);
    };
    let wanted = (size * size) as usize;
    let mut found = 0;
    for cell in words.take(wanted) {
        layout.add(&cell.text.to_lowercase(), cell.offset);
        found += 1;
    }
    let first_extra = words.clone().next();
    found += words.count();
    if found != wanted {
        let (fault, remedy) = if found < wanted { ("short", "add") } else { ("long", "remove") };
        let cause = format!(
            "the layout is too {fault}: {size} by {size} needs {}, but it has {}",
            counted(wanted, "cell"),
            grouped(found)
        );
        let place = words.source.place(first_extra.map_or(words.end(), |word| word.offset));
        let help = format!(
            "{remedy} {}, or change the size after `Layout`",
            counted(found.abs_diff(wanted), "cell")
        );
        layout.problems.push(Problem::new(cause).at(place).help(help));
    }
    layout.finish(size as u32)
}

struct Word<'a> {
    text: &'a str,
    offset: usize,
}

impl Word<'_> {
    fn is(&self, keyword: &str) -> bool {
        self.text.trim_end_matches(':').eq_ignore_ascii_case(keyword)
    }
}

/// The words of the file, without its `#` comments.
#[derive(Clone)]
struct Words<'a> {
    source: &'a Source,
    offset: usize,
}

/// White space, and the invisible marks that editors and pasting leave behind.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let all = self.source.text.as_str();
        let mut rest = all[self.offset..].trim_start_matches(is_gap);
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start_matches(is_gap);
        }
        let text = rest.split(is_gap).next().filter(|text| !text.is_empty())?;
        let offset = all.len() - rest.len();
        self.offset = offset + text.len();
        Some(Word { text, offset })
    }
}

impl<'a> Words<'a> {
    fn end(&self) -> usize {
        self.source.text.trim_end().len()
    }

    fn expect(&mut self, what: &str) -> Result<Word<'a>, Problem> {
        let missing = |words: &Self| {
            Problem::new(format!("the file ends where {what} should be"))
                .at(words.source.place(words.end()))
        };
        self.next().ok_or_else(|| missing(self).help(SHAPE))
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let word = self.expect(what)?;
        match whole_number(word.text) {
            Some(number) => limits::within(what, number, range),
            None => Err(Problem {
                cause: format!("{what} must be a whole number, but it is {}", quoted(word.text)),
                ..limits::out_of_range(what, range)
            }),
        }
        .map_err(|problem| problem.at(self.source.place(word.offset)))
    }
}
