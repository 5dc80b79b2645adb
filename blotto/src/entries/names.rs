//! Columns as a spreadsheet names them.

use std::collections::HashSet;

/// `A` for 0, and `AA` for 26.
pub fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

pub fn span_name(columns: &[usize]) -> String {
    format!("{}-{}", column_name(columns[0]), column_name(columns[columns.len() - 1]))
}

/// `B-D,F`, as `--columns` takes them.
pub fn columns_name(columns: &[usize]) -> String {
    let spans = columns.chunk_by(|a, b| a + 1 == *b);
    let name = |span: &[usize]| if span.len() > 1 { span_name(span) } else { column_name(span[0]) };
    spans.map(name).collect::<Vec<_>>().join(",")
}

/// Reads `B-K`, `2-11` or `2,4,F-H` as columns from 0.
pub fn parse_columns(text: &str) -> Option<Vec<usize>> {
    let column = |name: &str| {
        let by_letters = || {
            name.bytes().try_fold(0u16, |column, letter| {
                column
                    .checked_mul(26)?
                    .checked_add(letter.is_ascii_alphabetic().then_some(u16::from(letter % 32))?)
            })
        };
        usize::from(name.parse().ok().or_else(by_letters)?).checked_sub(1)
    };
    let mut columns = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once(['-', ':']).unwrap_or((part, part));
        columns.extend(
            Some(column(first.trim())?..=column(last.trim())?).filter(|span| !span.is_empty())?,
        );
    }
    (columns.iter().collect::<HashSet<_>>().len() == columns.len()).then_some(columns)
}
