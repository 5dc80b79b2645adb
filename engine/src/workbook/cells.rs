//! A workbook's cells as the text that a CSV of it would have.

use super::{Worksheet, ZIP};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

/// In all its sheets, with the empty cells to the left of a full one.
const MOST_CELLS: usize = 4_000_000;
const MOST_TEXT: usize = 64 << 20;

type File<'a> = Cursor<&'a [u8]>;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let file = || Cursor::new(bytes);
    if !bytes.starts_with(ZIP) {
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS;
        return each_sheet(Xls::new_with_options(file(), options).map_err(unreadable)?, whole);
    }
    if zip::ZipArchive::new(file()).map_err(unreadable)?.index_for_name("content.xml").is_some() {
        each_sheet(Ods::new(file()).map_err(unreadable)?, whole)
    } else {
        each_sheet(Xlsx::new(file()).map_err(unreadable)?, cell_by_cell)
    }
}

fn unreadable(cause: impl Display) -> String {
    let cause = notice::text::shorten(&cause.to_string(), 200);
    format!("this is no workbook that can be read, or it has a password ({cause})")
}

fn each_sheet<'a, Book: Reader<File<'a>>>(
    mut book: Book,
    read: fn(&mut Book, &str, &mut Grid) -> Result<(), String>,
) -> Result<Vec<Worksheet>, String> {
    let (all, mut grid) = (book.sheets_metadata().to_vec(), Grid::default());
    let sheet = |about: calamine::Sheet| {
        if about.typ == SheetType::WorkSheet {
            read(&mut book, &about.name, &mut grid)?;
        }
        let rows = std::mem::take(&mut grid.rows).into_iter().collect();
        Ok(Worksheet {
            name: about.name,
            unsaved: std::mem::take(&mut grid.unsaved),
            is_visible: about.visible == SheetVisible::Visible,
            rows,
        })
    };
    all.into_iter().map(sheet).collect()
}

fn whole<'a, Book>(book: &mut Book, name: &str, grid: &mut Grid) -> Result<(), String>
where
    Book: Reader<File<'a>, Error: Display>,
{
    let range = book.worksheet_range(name).map_err(unreadable)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, data)| {
        grid.put(top as usize + row, left as usize + column, data)
    })
}

/// One stray cell in a far corner then costs a row, and not the whole rectangle.
fn cell_by_cell(book: &mut Xlsx<File>, name: &str, grid: &mut Grid) -> Result<(), String> {
    let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(cell) = cells.next_cell_with_formula().map_err(unreadable)? {
        let ((row, column), data) = (cell.pos, Data::from(cell.value));
        if cell.formula.is_some() && data == Data::Empty && grid.unsaved.len() < MOST_CELLS {
            grid.unsaved.push([row as usize + 1, column as usize]);
        }
        grid.put(row as usize, column as usize, &data)?;
    }
    Ok(())
}

#[derive(Default)]
struct Grid {
    rows: BTreeMap<usize, Vec<String>>,
    unsaved: Vec<[usize; 2]>,
    cells: usize,
    text: usize,
}

impl Grid {
    fn put(&mut self, row: usize, column: usize, data: &Data) -> Result<(), String> {
        let text = text(data);
        if text.is_empty() {
            return Ok(());
        }
        let cells = self.rows.entry(row + 1).or_default();
        let width = cells.len().max(column + 1);
        self.cells += width - cells.len();
        self.text += text.len();
        if self.cells > MOST_CELLS || self.text > MOST_TEXT {
            return Err(
                "the workbook has more than the limit of 4,000,000 cells or 64 MiB of text".into(),
            );
        }
        cells.resize(width, String::new());
        cells[column] = text;
        Ok(())
    }
}

fn text(data: &Data) -> String {
    match data {
        // As a spreadsheet does, this hides a formula's error in the last digits.
        Data::Float(number) if (number - number.round()).abs() < 1e-9 => number.round().to_string(),
        // Its dot is known to be a decimal point, so it must not look like that of 1.000.
        Data::Float(number) if format!("{number:.3}") == number.to_string() => format!("{number}0"),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        _ => data.to_string(),
    }
}
