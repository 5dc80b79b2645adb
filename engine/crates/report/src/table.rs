//! Aligned columns that fit the terminal.
//!
//! `comfy-table` would wrap a number in a narrow one. This drops spare columns and cuts names instead.

use console::{Alignment, Term, measure_text_width, pad_str, style};
use notice::text::printable;

const GAP: &str = "  ";
const NARROWEST_TEXT: usize = 12;

pub struct Table {
    alignments: Vec<Alignment>,
    /// The first is the heading.
    rows: Vec<Vec<String>>,
    /// Columns to leave out, in this order, while the table is too wide.
    spare: Vec<usize>,
}

impl Table {
    /// A heading that starts with `>` is over numbers, and one that ends with `?` may be left out.
    pub fn new(headings: &[&str]) -> Self {
        let alignment = |heading: &&str| {
            if heading.starts_with('>') { Alignment::Right } else { Alignment::Left }
        };
        Self {
            alignments: headings.iter().map(alignment).collect(),
            rows: vec![
                headings
                    .iter()
                    .map(|heading| heading.trim_matches(['>', '?']).to_owned())
                    .collect(),
            ],
            spare: (0..headings.len())
                .rev()
                .filter(|&column| headings[column].ends_with('?'))
                .collect(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell)).collect());
    }

    pub fn render(&self) -> String {
        self.render_within(
            Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into()),
        )
    }

    fn render_within(&self, room: usize) -> String {
        let columns = self.fit(room);
        let mut text = String::new();
        for (number, row) in self.rows.iter().enumerate() {
            let cell = |&(column, width): &(usize, usize)| {
                let ellipsis = (measure_text_width(&row[column]) > width).then_some("…");
                pad_str(&row[column], width, self.alignments[column], ellipsis)
            };
            let line = columns.iter().map(cell).collect::<Vec<_>>().join(GAP);
            text += &if number == 0 {
                style(line.trim_end()).bold().to_string()
            } else {
                line.trim_end().to_owned()
            };
            text.push('\n');
        }
        text
    }

    /// The columns to show and their widths. Long text is cut first, then spare columns go.
    fn fit(&self, room: usize) -> Vec<(usize, usize)> {
        let width = |column: usize| {
            self.rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
        };
        let mut columns: Vec<(usize, usize)> =
            (0..self.alignments.len()).map(|column| (column, width(column))).collect();
        let mut spare = self.spare.iter();
        while columns.iter().map(|(_, width)| width + GAP.len()).sum::<usize>() - GAP.len() > room {
            let text = columns
                .iter_mut()
                .filter(|(column, _)| self.alignments[*column] == Alignment::Left);
            match text.map(|(_, width)| width).max_by_key(|width| **width) {
                Some(widest)
                    if *widest > 2 * NARROWEST_TEXT
                        || (spare.len() == 0 && *widest > NARROWEST_TEXT) =>
                {
                    *widest -= 1
                }
                _ => match spare.next() {
                    Some(gone) => columns.retain(|(column, _)| column != gone),
                    None => break,
                },
            }
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_terminal_loses_spare_columns_and_long_names_but_no_digits() {
        let mut table = Table::new(&["name", ">score", ">wins?"]);
        table.row(["a name that goes on for rather too long", "50.0%", "1,000"].map(String::from));
        let last_line = |room| table.render_within(room).lines().last().unwrap().to_owned();
        assert_eq!(last_line(80), "a name that goes on for rather too long  50.0%  1,000");
        assert_eq!(last_line(40), "a name that goes on for r…  50.0%  1,000");
        assert_eq!(last_line(20), "a name that …  50.0%");
    }
}
