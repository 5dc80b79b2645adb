//! CSV in which users' text stays text.

use notice::text::printable;
use std::io::{self, Write};

pub enum Cell {
    Text(String),
    Number(String),
}

pub fn text(text: impl AsRef<str>) -> Cell {
    // Where the comma marks decimals, a spreadsheet starts a new cell after each semicolon.
    let cells: Vec<String> = printable(text.as_ref()).split(';').map(guard_formula).collect();
    Cell::Text(cells.join(";"))
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes.
fn guard_formula(cell: &str) -> String {
    let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

pub fn number(number: impl ToString) -> Cell {
    Cell::Number(number.to_string())
}

pub struct Sheet<W: Write> {
    writer: csv::Writer<W>,
    columns: usize,
}

impl<W: Write> Sheet<W> {
    pub fn new(out: W, headings: &[impl AsRef<[u8]>]) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(headings)?;
        Ok(Self { writer, columns: headings.len() })
    }

    /// Cells that are left off the end are blank.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> io::Result<()> {
        let cells = cells.into_iter().map(|(Cell::Text(cell) | Cell::Number(cell))| cell);
        Ok(self
            .writer
            .write_record(cells.chain(std::iter::repeat(String::new())).take(self.columns))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
