//! The first part of the input: each player's allocation, kept in a `GMap`.

use super::id::{MOST_CHARACTERS, ShortId};
use super::lines::Lines;
use super::{Error, Flaw, quoted, read_number};
use gmap::GMap;
use std::io::Read;

const SHAPE: &str = "a player is an id and a count for each battlefield, with commas between; a blank line ends the players";

/// Players are numbered from 0, in the order of their lines.
#[derive(Default)]
pub struct Players {
    short_ids: GMap<ShortId, u32, foldhash::fast::RandomState>,
    /// Ids whose letters take more than one byte each can outgrow a `ShortId`.
    long_ids: GMap<Vec<u8>, u32>,
    battlefields: usize,
    /// Each player's allocation in turn.
    pub units: Vec<u32>,
    total: Option<u64>,
}

impl Players {
    pub fn read(lines: &mut Lines<impl Read>, battlefields: usize) -> Result<Self, Error> {
        let mut players = Self { battlefields, ..Self::default() };
        while let line @ [_, ..] = lines.next()? {
            players.add(line).map_err(|flaw| flaw.on(lines.number))?;
        }
        Ok(players)
    }

    #[inline]
    pub fn find_many<const N: usize>(&self, ids: [&ShortId; N]) -> [Option<&u32>; N] {
        self.short_ids.get_many(ids)
    }

    pub fn find(&self, id: &[u8]) -> Option<u32> {
        ShortId::new(id)
            .map_or_else(|| self.long_ids.get(id), |id| self.short_ids.get(&id))
            .copied()
    }

    #[inline]
    pub fn allocation(&self, player: u32) -> &[u32] {
        &self.units[player as usize * self.battlefields..][..self.battlefields]
    }

    fn add(&mut self, line: &[u8]) -> Result<(), Flaw> {
        let mut fields = line.split(|&byte| byte == b',');
        let id = fields.next().unwrap_or_default();
        check_id(id)?;
        let start = self.units.len();
        for (battlefield, text) in (1..).zip(fields) {
            let flawed =
                |flaw| format!("the count for battlefield {battlefield}, {}, {flaw}", quoted(text));
            self.units.push(read_number(text).map_err(|flaw| {
                Flaw(flawed(flaw), "a count is a whole number from 0 to 2,147,483,647")
            })?);
        }
        self.check_allocation(id, start)?;

        let player = (self.short_ids.len() + self.long_ids.len()) as u32;
        let earlier = match ShortId::new(id) {
            Some(id) => self.short_ids.insert(id, player),
            None => self.long_ids.insert(id.to_vec(), player),
        };
        earlier.map_or(Ok(()), |earlier| {
            Err(Flaw(
                format!("the id {} is already used on line {}", quoted(id), earlier + 1),
                "give each player an id of its own",
            ))
        })
    }

    fn check_allocation(&mut self, id: &[u8], start: usize) -> Result<(), Flaw> {
        let allocation = &self.units[start..];
        if allocation.len() != self.battlefields {
            let cause = format!(
                "{} has counts for {} battlefields, but the command line gives {}",
                quoted(id),
                allocation.len(),
                self.battlefields
            );
            return Err(Flaw(cause, SHAPE));
        }
        let total: u64 = allocation.iter().map(|&units| u64::from(units)).sum();
        let expected = *self.total.get_or_insert(total);
        if total == 0 {
            return Err(Flaw(
                format!("{} places no units", quoted(id)),
                "every player must place at least one",
            ));
        }
        if total != expected {
            let cause = format!(
                "{} places {total} units, but the player on line 1 places {expected}",
                quoted(id)
            );
            return Err(Flaw(cause, "every player must place the same number"));
        }
        Ok(())
    }
}

fn check_id(id: &[u8]) -> Result<(), Flaw> {
    if id.is_empty() {
        return Err(Flaw("the id is empty".to_owned(), SHAPE));
    }
    if id.iter().any(|&byte| byte.is_ascii_whitespace() || byte == b'\x0b') {
        return Err(Flaw(format!("the id {} has white space in it", quoted(id)), SHAPE));
    }
    if id.len() > MOST_CHARACTERS
        && str::from_utf8(id).map_or(true, |id| id.chars().count() > MOST_CHARACTERS)
    {
        return Err(Flaw(
            format!("the id {} is longer than {MOST_CHARACTERS} characters", quoted(id)),
            "shorten it",
        ));
    }
    Ok(())
}
