//! The second part of the input.
//!
//! Plain lines are taken in batches, and each step is done for a whole batch before the next, so
//! that the cache misses of many lookups overlap. Any other line, and any line that turns out to be
//! wrong, is left to `play_line`, which alone knows the full format and its errors.

use super::id::ShortId;
use super::lines::first_line;
use super::packed::Packed;
use super::players::Players;
use super::results::Results;
use super::{Flaw, quoted};
use crate::Battlefields;

const BATCH: usize = 256;
const LOOKUPS: usize = 128;
/// Two ids, and what follows each.
const WINDOW: usize = 72;

/// What every thread reads.
pub struct Tables {
    battlefields: Battlefields,
    players: Players,
    packed: Option<Packed>,
}

impl Tables {
    pub fn new(battlefields: Battlefields, players: Players) -> Self {
        Self { packed: Packed::new(&battlefields, &players.units), battlefields, players }
    }

    fn half_points(&self, [first, second]: [u32; 2]) -> [u64; 2] {
        self.battlefields
            .half_points(self.players.allocation(first), self.players.allocation(second))
    }
}

pub struct Referee<'a> {
    tables: &'a Tables,
    batch: Batch,
    pub results: Results,
    pub lines_done: u64,
}

impl<'a> Referee<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        Self {
            tables,
            batch: Batch::default(),
            results: Results::new(tables.battlefields.total()),
            lines_done: 0,
        }
    }

    /// Plays whole lines, up to the first that is wrong.
    pub fn play(&mut self, mut text: &[u8]) -> Result<(), Flaw> {
        while !text.is_empty() {
            let batch = &mut self.batch;
            batch.scan(text);
            batch.find(&self.tables.players);
            batch.score(self.tables);
            for (line, &half_points) in batch.lines.iter().zip(&batch.half_points) {
                self.results.add_plain(
                    &text[line.start..],
                    [line.ids[0].len(), line.ids[1].len()],
                    half_points,
                );
            }
            let played = batch.half_points.len();
            text = &text[batch.lines.get(played).map_or(batch.end, |line| line.start)..];
            self.lines_done += played as u64;

            if played < BATCH && !text.is_empty() {
                let (line, length) = first_line(text);
                if let Some((ids, half_points)) = play_line(line, self.tables)? {
                    self.results.add(ids, half_points);
                }
                text = &text[length..];
                self.lines_done += 1;
            }
        }
        Ok(())
    }
}

struct PlainLine {
    start: usize,
    ids: [ShortId; 2],
}

#[derive(Default)]
struct Batch {
    lines: Vec<PlainLine>,
    /// Where the last of them ends.
    end: usize,
    players: Vec<[u32; 2]>,
    /// Fewer than the lines, if one of those is wrong.
    half_points: Vec<[u64; 2]>,
}

impl Batch {
    #[inline(never)]
    fn scan(&mut self, text: &[u8]) {
        self.lines.clear();
        let mut start = 0;
        while self.lines.len() < BATCH {
            let Some((ids, length)) = text[start..].first_chunk().and_then(scan_line) else {
                break;
            };
            self.lines.push(PlainLine { start, ids });
            start += length;
        }
        self.end = start;
    }

    fn score(&mut self, tables: &Tables) {
        self.half_points.clear();
        match &tables.packed {
            Some(packed) => packed.score(&self.players, &mut self.half_points),
            None => {
                self.half_points.extend(self.players.iter().map(|&pair| tables.half_points(pair)))
            }
        }
    }

    #[inline(never)]
    fn find(&mut self, players: &Players) {
        self.players.clear();
        for lines in self.lines.chunks(LOOKUPS / 2) {
            // A short last chunk looks its last line up again.
            let ids = std::array::from_fn(|index| {
                &lines[(index / 2).min(lines.len() - 1)].ids[index % 2]
            });
            for pair in &players.find_many::<LOOKUPS>(ids).as_chunks().0[..lines.len()] {
                match *pair {
                    [Some(&first), Some(&second)] if first != second => {
                        self.players.push([first, second])
                    }
                    _ => return,
                }
            }
        }
    }
}

/// The ids and length of a line that is just two short ids and one space.
#[inline(always)]
fn scan_line(window: &[u8; WINDOW]) -> Option<([ShortId; 2], usize)> {
    let first = ShortId::scan(window.first_chunk()?)?;
    let second = ShortId::scan(window[first.len() + 1..].first_chunk()?)?;
    let end = first.len() + 1 + second.len();
    match (window[first.len()], window[end], window[end + 1]) {
        (b' ', b'\n', _) => Some(([first, second], end + 1)),
        (b' ', b'\r', b'\n') => Some(([first, second], end + 2)),
        _ => None,
    }
}

type Played<'a> = ([&'a [u8]; 2], [u64; 2]);

fn play_line<'a>(line: &'a [u8], tables: &Tables) -> Result<Option<Played<'a>>, Flaw> {
    let words = || line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let mut first_words = words();
    let ids = match [first_words.next(), first_words.next(), first_words.next()] {
        [None, ..] => return Ok(None),
        [Some(first), Some(second), None] => [first, second],
        _ if line.contains(&b',') => {
            let cause = format!("{} has commas, but it stands among the matchups", quoted(line));
            return Err(Flaw(
                cause,
                "the first blank line ends the players, so remove any before this one; a matchup is two ids with a space between",
            ));
        }
        _ => {
            return Err(Flaw(
                format!("a matchup needs 2 ids, but {} has {}", quoted(line), words().count()),
                "write two ids with a space between",
            ));
        }
    };
    let find = |id| {
        tables.players.find(id).ok_or_else(|| {
            Flaw(
                format!("no player has the id {}", quoted(id)),
                "use the ids from the first part, with the same letter case",
            )
        })
    };
    let (first, second) = (find(ids[0])?, find(ids[1])?);
    if first == second {
        return Err(Flaw(
            format!("{} is matched against itself", quoted(ids[0])),
            "a matchup needs two different players",
        ));
    }
    Ok(Some((ids, tables.half_points([first, second]))))
}
