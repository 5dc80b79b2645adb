//! An allocation written as a list, such as `[10, 20, 70]` or `10 20 70`.

use super::number::{grouping, is_a_group, is_a_number};

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];
const COMMAS: [char; 3] = [',', ';', '|'];

/// What is between the separators, whether or not it is a number.
pub fn items(list: &str) -> Vec<&str> {
    let list = list.trim_start_matches(OPENING).trim_end_matches(['.', ',', ';']);
    let list = list.trim_end_matches(CLOSING).trim().trim_end_matches(COMMAS);
    let words = || list.split_whitespace().map(|word| word.strip_suffix(',').unwrap_or(word));
    let is_whole = |word: &str| !word.contains(',') || grouping(word).is_some();
    if list.contains([';', '|']) {
        list.split([';', '|']).map(str::trim).collect()
    } else if words().nth(1).is_some() && words().all(is_whole) && !list.contains(" ,") {
        words().collect()
    } else {
        list.split(',').map(str::trim).collect()
    }
}

/// How many counts a cell lists, if it is a list and nothing else.
pub fn length(cell: &str) -> Option<usize> {
    let items = items(cell);
    let is_count = |item: &&str| is_a_number(item) && !is_a_group(item);
    (items.len() > 1 && items.iter().all(is_count)).then_some(items.len())
}

/// A line with a list in it.
pub struct Line<'a> {
    pub before: &'a str,
    pub list: &'a str,
    pub after: &'a str,
    pub is_bracketed: bool,
    /// How many of the list's items are numbers.
    pub numbers: usize,
}

impl<'a> Line<'a> {
    /// Around its longest list. A line with another as long is not one entry.
    pub fn parse(line: &'a str) -> Option<Self> {
        let found = Self::longest(line)?;
        Self::longest(found.after).is_none_or(|next| next.numbers < found.numbers).then_some(found)
    }

    fn longest(line: &'a str) -> Option<Self> {
        let at = |is_bracketed: bool| {
            move |(start, end): (usize, usize)| {
                let (before, list, after) = (&line[..start], &line[start..end], &line[end..]);
                let numbers = items(list).into_iter().filter(|item| is_a_number(item)).count();
                Self { before, list, after, is_bracketed, numbers }
            }
        };
        let bare = stretches(line).into_iter().map(|stretch| without_name(line, stretch));
        let lists = bracketed(line).map(at(true)).chain(bare.map(at(false)));
        lists.filter(|found| found.numbers > 1).min_by_key(|found| usize::MAX - found.numbers)
    }
}

fn is_a_bracket(letter: char) -> bool {
    OPENING.contains(&letter) || CLOSING.contains(&letter)
}

/// The start and end of what is inside each pair of brackets.
fn bracketed(line: &str) -> impl Iterator<Item = (usize, usize)> {
    line.match_indices(OPENING).map(|(open, _)| {
        (open + 1, line[open + 1..].find(is_a_bracket).map_or(line.len(), |end| open + 1 + end))
    })
}

/// The start and end of each stretch of numbers. A slip such as `2O` between commas does not end one.
fn stretches(line: &str) -> Vec<(usize, usize)> {
    let mut stretches: Vec<(usize, usize)> = Vec::new();
    let (mut is_open, mut was_number, mut last_end) = (false, false, 0);
    for (start, end) in words(line) {
        let (gap, is_number) = (line[last_end..start].trim(), is_a_number(&line[start..end]));
        let has_comma = !gap.is_empty() && gap.trim_matches(COMMAS).trim().is_empty();
        is_open &= has_comma || (gap.is_empty() && was_number && is_number);
        match stretches.last_mut() {
            Some(stretch) if is_number && is_open => stretch.1 = end,
            _ if is_number => stretches.push((start, end)),
            _ => {}
        }
        (is_open, was_number, last_end) = (is_open || is_number, is_number, end);
    }
    stretches
}

fn words(line: &str) -> impl Iterator<Item = (usize, usize)> {
    let is_digit = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let parts = move |&(at, letter): &(usize, char)| match letter {
        // A time is one word.
        ':' => !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)),
        '=' | '"' => true,
        _ => letter.is_whitespace() || COMMAS.contains(&letter) || is_a_bracket(letter),
    };
    let gaps = line.char_indices().filter(parts).chain([(line.len(), ' ')]);
    let words = gaps
        .scan(0, |start, (end, gap)| Some((std::mem::replace(start, end + gap.len_utf8()), end)));
    words.filter(|(start, end)| start < end)
}

/// In `Agent 47 10,20,70`, the first number belongs to the name.
fn without_name(line: &str, (start, end): (usize, usize)) -> (usize, usize) {
    let is_a_comma_list = |list: &str| {
        list.contains(',')
            && grouping(list).is_none()
            && list.split(',').all(|item| !item.trim().contains(char::is_whitespace))
    };
    match line[start..end].split_once(char::is_whitespace) {
        Some((first, rest))
            if !first.contains(COMMAS)
                && !rest.trim().starts_with(',')
                && is_a_comma_list(rest) =>
        {
            (end - rest.len(), end)
        }
        _ => (start, end),
    }
}
