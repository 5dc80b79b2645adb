//! Which form the entries take: a table, a table with a column of lists, or lines.
//!
//! The table is the first choice. Another form is tried only if it finds numbers that the table
//! misses, and is taken only if more of them are then in valid entries.

use super::list::Line;
use super::number::is_a_number;
use super::sheet::{EntryRows, Row};
use super::{
    Entries, Given, MOST_ROWS, SAMPLE_ROWS, Unreadable, delimited, layouts, lines, list_column,
    thousands,
};

type Reading = Result<Entries, Unreadable>;

pub fn of_text(text: &str, given: &Given) -> Reading {
    let mut table = delimited::table(text);
    layouts::merge_headers(&mut table);
    let best = thousands::read(&mut table, given);
    if table.has_matchups || is_settled(&best, given) {
        return best;
    }
    let (sample, least) = (delimited::sample(text), list_column::usual_run(&table));
    let in_a_column = delimited::SEPARATORS.into_iter().rev().find_map(|separator| {
        let columns = list_column::candidates(&delimited::split(sample, separator), given, least);
        (!columns.is_empty()).then_some((separator, columns))
    });
    drop(table);
    match in_a_column {
        Some((separator, columns)) => {
            let spread = list_column::spread_one_of(&delimited::split(text, separator), &columns);
            better(best, read(spread, given))
        }
        None => or_as_lines(best, text, given),
    }
}

fn or_as_lines(as_table: Reading, text: &str, given: &Given) -> Reading {
    let sample = delimited::sample(text);
    let table = delimited::table(sample);
    let gains = gains(&table, sample);
    let rows_gaining = |least: usize| gains.iter().filter(|&&gain| gain >= least).count();
    let most_gain = |least: usize| 2 * rows_gaining(least) >= gains.len().max(1);
    let as_lines = || read(lines::sheet(text, given), given);
    if most_gain(2) {
        return better(as_table, as_lines());
    }
    // One number more may be a count, as in `ann 1,2,7`, or part of a name, as in `Team 1,1,2,7`.
    let starts_at_once = |found: &Entries| found.columns[0] <= 1;
    let has_some_lists = rows_gaining(2) > 0 && as_table.as_ref().is_ok_and(starts_at_once);
    if has_a_header(&table) || !(most_gain(1) || has_some_lists) {
        return as_table;
    }
    match as_lines() {
        Ok(found) if starts_at_once(&found) => better(as_table, Ok(found)),
        _ => as_table,
    }
}

/// For each line with a list, how many more numbers that has than the table finds in the line.
fn gains(table: &EntryRows, sample: &str) -> Vec<usize> {
    let gain = |line: &str| {
        let cells = line.split(char::from(table.separator?));
        let in_table = cells.filter(|cell| is_a_number(cell)).map(|cell| cell.split(',').count());
        let found = Line::parse(line)?;
        // A table loses both ends of a list in brackets.
        Some(if found.is_bracketed { 2 } else { found.numbers.saturating_sub(in_table.sum()) })
    };
    sample.lines().filter_map(gain).collect()
}

pub fn of_cells(mut table: EntryRows, given: &Given) -> Reading {
    layouts::merge_headers(&mut table);
    let best = thousands::read(&mut table, given);
    let columns = list_column::candidates(&table, given, list_column::usual_run(&table));
    if is_settled(&best, given) {
        return best;
    }
    if columns.is_empty() {
        return best
            .or_else(|error| pasted_text(&table).map_or(Err(error), |it| of_text(&it, given)));
    }
    better(best, read(list_column::spread_one_of(&table, &columns), given))
}

/// The text of a sheet with one cell to a row, as when a text file was pasted into it.
fn pasted_text(table: &EntryRows) -> Option<String> {
    let (mut text, mut lines) = (String::new(), 0);
    for row in &table.rows {
        if row.filled().count() > 1 || row.number > MOST_ROWS {
            return None;
        }
        let (_, cell) = row.filled().next()?;
        text += &"\n".repeat(row.number - lines - 1);
        text += &(cell.replace('\n', " ") + "\n");
        lines = row.number;
    }
    Some(text)
}

fn is_settled(reading: &Reading, given: &Given) -> bool {
    reading.is_ok() && given.columns.is_some()
}

/// Whether a row of words has as many cells as most rows do.
fn has_a_header(table: &EntryRows) -> bool {
    let rows = &table.rows[..table.rows.len().min(SAMPLE_ROWS)];
    let above = rows.iter().take_while(|row| row.numeric_cells() == 0);
    let Some(header) = above.max_by_key(|row| row.filled().count()) else { return false };
    let is_as_wide = |row: &&Row| row.width() == header.width() && row.numeric_cells() > 1;
    header.filled().count() > 1 && 2 * rows.iter().filter(is_as_wide).count() >= rows.len()
}

fn read(sheet: Result<EntryRows, Unreadable>, given: &Given) -> Reading {
    thousands::read(&mut sheet?, given)
}

fn better(best: Reading, other: Reading) -> Reading {
    match (best, other) {
        (Ok(best), Ok(other)) if other.counts_read() <= best.counts_read() => Ok(best),
        // Beside lists, a lone column that adds up is a year or the like.
        (Ok(best), Err(_)) if best.field.battlefields.count() > 1 => Ok(best),
        (_, other) => other,
    }
}
