//! One cell as a number.

use super::MOST_UNITS;

const LONGEST: usize = 40;
/// These part thousands and nothing else.
const PLAIN_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Count(u32),
    Fraction,
    Negative,
    Huge,
    Not,
}

/// Whether `1,000` is a thousand, and whether `1.000` is. If not, it is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Thousands {
    pub comma: bool,
    pub dot: bool,
}

impl Thousands {
    pub const BOTH: Self = Self { comma: true, dot: true };

    /// Where commas separate the cells, they are not the decimal mark.
    pub fn usual(separator: Option<u8>) -> Self {
        Self { comma: separator == Some(b','), dot: false }
    }
}

impl Number {
    pub fn read(cell: &str, thousands: Thousands) -> Self {
        if let Ok(count @ ..=MOST_UNITS) = cell.parse() {
            return Self::Count(count);
        }
        let cell = unquoted(cell);
        if cell.len() > LONGEST || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
            return Self::Not;
        }
        let digits = match grouping(cell) {
            Some(Grouping::Doubtful(',')) if thousands.comma => cell.replace(',', ""),
            Some(Grouping::Doubtful('.')) if thousands.dot => cell.replace('.', ""),
            Some(Grouping::Certain(mark)) => cell.replace(mark, ""),
            _ => cell.to_owned(),
        };
        match digits.replace(',', ".").replace('−', "-").parse::<f64>() {
            Err(_) => Self::Not,
            Ok(..0.0) => Self::Negative,
            Ok(number) if number > f64::from(MOST_UNITS) => Self::Huge,
            Ok(number) if number.fract() != 0.0 => Self::Fraction,
            Ok(number) => Self::Count(number as u32),
        }
    }
}

pub fn is_a_number(text: &str) -> bool {
    Number::read(text, Thousands::BOTH) != Number::Not
}

/// Spreadsheets mark text with an apostrophe, and a space before a quote keeps it in the cell.
fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '\''])
}

/// The mark between a number's groups of three digits.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    /// As in `1.000`, where it might be the decimal mark.
    Doubtful(char),
    /// As in `1.000.000`, `1.000,0` or `1 000`.
    Certain(char),
}

pub fn grouping(cell: &str) -> Option<Grouping> {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|letter: char| letter.is_ascii_digit())
    }
    let number = unquoted(cell).trim_start_matches(['+', '-', '−']);
    let mut rest = after_digits(number);
    let mark = rest.chars().next()?;
    let is_plain = PLAIN_MARKS.contains(&mark);
    let leads = (1..=3).contains(&(number.len() - rest.len())) && !number.starts_with('0');
    if !leads || !(is_plain || mark == ',' || mark == '.') {
        return None;
    }
    let mut groups = 0;
    while let Some(group) = rest.strip_prefix(mark) {
        (rest, groups) = (after_digits(group), groups + 1);
        if group.len() - rest.len() != 3 {
            return None;
        }
    }
    match rest {
        "" if groups == 1 && !is_plain => Some(Grouping::Doubtful(mark)),
        "" => Some(Grouping::Certain(mark)),
        _ => after_digits(rest.strip_prefix([',', '.'])?)
            .is_empty()
            .then_some(Grouping::Certain(mark)),
    }
}

/// Like `000` or `050`: no count is written so, but the end of `1,000` is.
pub fn is_a_group(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'])
}
