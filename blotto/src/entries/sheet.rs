//! Rows of cells, wherever they came from.

use super::number::{Number, Thousands};
use std::ops::Range;

#[derive(Default)]
pub struct EntryRows {
    /// Without the empty ones.
    pub rows: Vec<Row>,
    /// What parted the cells, if the sheet was a table in a text.
    pub separator: Option<u8>,
    /// It is the scorer's input, whose first column is always the id.
    pub has_matchups: bool,
    /// The columns that one column of lists was spread over. The next holds any count too many.
    pub list: Option<Range<usize>>,
}

pub struct Row {
    /// From 1, as a spreadsheet shows it: empty rows count, and a cell of several lines does not.
    pub number: usize,
    text: Box<str>,
    /// Where each ends in the text, and what it is as a number.
    cells: Box<[(u32, Number)]>,
}

impl Row {
    /// None if all its cells are empty.
    pub fn new<'a>(
        number: usize,
        cells: impl IntoIterator<Item = &'a str>,
        thousands: Thousands,
    ) -> Option<Self> {
        let mut text = String::new();
        let cell = |cell: &str| {
            text += cell.trim();
            (text.len() as u32, Number::read(cell.trim(), thousands))
        };
        let cells = cells.into_iter().map(cell).collect();
        (!text.is_empty()).then(|| Self { number, text: text.into(), cells })
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn text(&self, column: usize) -> &str {
        let Some(&(end, _)) = self.cells.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.cells[before].0);
        &self.text[start as usize..end as usize]
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.text(column))
    }

    /// The cells that are not empty, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.texts().enumerate().filter(|(_, text)| !text.is_empty())
    }

    /// Those of each cell that has several.
    pub fn lines_within_cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.text.contains('\n').then(|| self.texts()).into_iter().flatten();
        cells.filter(|text| text.contains('\n')).flat_map(str::lines)
    }

    pub fn number_at(&self, column: usize) -> Number {
        self.cells.get(column).map_or(Number::Not, |&(_, number)| number)
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.number_at(column) != Number::Not
    }

    pub fn numeric_cells(&self) -> usize {
        self.cells.iter().filter(|&&(_, number)| number != Number::Not).count()
    }
}

impl EntryRows {
    /// How many numbers it has. `1,000` counts twice, or cutting it in two would seem to find more.
    pub fn numbers(&self) -> usize {
        let in_row = |row: &Row| {
            let numbers = row.filled().filter(|&(column, _)| row.is_numeric(column));
            numbers.map(|(_, text)| text.split(',').count()).sum::<usize>()
        };
        self.rows.iter().map(in_row).sum()
    }

    pub fn read_numbers(&mut self, thousands: Thousands) {
        for row in &mut self.rows {
            for column in 0..row.width() {
                row.cells[column].1 = Number::read(row.text(column), thousands);
            }
        }
    }

    pub fn row(&self, number: usize) -> &Row {
        &self.rows[self.rows.partition_point(|row| row.number < number)]
    }

    /// Where a column stood before a list was spread.
    pub fn written_column(&self, column: usize) -> usize {
        self.list
            .as_ref()
            .map_or(column, |list| column - (column.clamp(list.start, list.end) - list.start))
    }

    pub fn written_columns(&self, columns: &[usize]) -> Vec<usize> {
        self.list.as_ref().map_or_else(|| columns.to_vec(), |list| vec![list.start])
    }

    pub fn column_written_at(&self, written: usize) -> usize {
        written + self.list.as_ref().filter(|list| written > list.start).map_or(0, Range::len)
    }
}

/// As much of a cell as a message should quote.
pub fn excerpt(text: &str) -> &str {
    text.char_indices().nth(40).map_or(text, |(end, _)| &text[..end])
}

/// The higher of two in the middle, and 0 of none.
pub fn median(numbers: impl Iterator<Item = usize>) -> usize {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).copied().unwrap_or(0)
}
