//! A roster's rows, whatever a spreadsheet put between their cells or above their headings.

use super::EXPORT_AGAIN;
use csv::{ReaderBuilder, StringRecord};
use notice::problem::Problem;

/// The headings are among this many rows.
const TOP_ROWS: usize = 20;

pub struct Sheet<'a> {
    file: &'a str,
    pub header: Row,
    /// Those below the header, without the empty ones.
    pub rows: Vec<Row>,
}

pub struct Row {
    line: u64,
    cells: StringRecord,
}

impl Row {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    /// Up to its last cell that is not empty.
    pub fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&it| !self.text(it).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn position(&self, heading: &str) -> Option<usize> {
        (0..self.cells.len()).find(|&column| self.text(column).eq_ignore_ascii_case(heading))
    }
}

impl<'a> Sheet<'a> {
    /// `is_header` is shown a row and the next. It is `None` if no row is the header.
    pub fn find(
        file: &'a str,
        text: &str,
        is_header: fn(&Row, Option<&Row>) -> bool,
    ) -> Option<Result<Self, Problem>> {
        b",;\t".iter().find_map(|&separator| {
            let mut rest = rows(text, separator);
            let mut top: Vec<Row> = rest.by_ref().take(TOP_ROWS).collect();
            let at = (0..top.len()).find(|&at| is_header(&top[at], top.get(at + 1)))?;
            let rows = top.drain(at + 1..).chain(rest).collect();
            Some(Self { file, header: top.swap_remove(at), rows }.checked())
        })
    }

    /// A cell that has slipped into the next column could give a mark to the wrong student.
    fn checked(self) -> Result<Self, Problem> {
        let width = self.header.width();
        match self.rows.iter().find(|row| row.width() > width) {
            Some(row) => Err(self.problem(row, "this row has more cells than there are headings")),
            None => Ok(self),
        }
    }

    pub fn problem(&self, row: &Row, cause: impl Into<String>) -> Problem {
        Problem::new(cause).at(format!("{}:{}", self.file, row.line)).help(EXPORT_AGAIN)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let row = |cells: StringRecord| {
        // A record starts at the blank lines above it.
        let (line, start) = cells.position().map_or((1, 0), |at| (at.line(), at.byte() as usize));
        let blank = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + blank as u64, cells }
    };
    let records = builder.from_reader(text.as_bytes()).into_records();
    records.map_while(Result::ok).map(row).filter(|row| row.width() > 0)
}

/// A number with a decimal point or a decimal comma, and perhaps its thousands set apart.
/// `1,000` could be either, so it is none.
pub fn number(cell: &str) -> Option<f64> {
    let cell: String = cell.split_whitespace().collect();
    if !cell.bytes().all(|byte| b"0123456789.,-".contains(&byte)) {
        return None;
    }
    let Some(at) = cell.rfind(['.', ',']) else { return finite(&cell) };
    let (whole, fraction) = (&cell[..at], &cell[at + 1..]);
    let grouping = if cell[at..].starts_with('.') { ',' } else { '.' };
    if grouping == '.' && fraction.len() == 3 && whole.len() <= 3 {
        return None;
    }
    finite(&format!("{}.{fraction}", whole.replace(grouping, "")))
}

fn finite(digits: &str) -> Option<f64> {
    digits.parse().ok().filter(|number: &f64| number.abs() < 1e15)
}
