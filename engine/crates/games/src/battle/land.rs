//! The referee's model of the board: what its layout and its map must hold.

use super::effects::Becomes;
use super::{Setup, Terrain};
use std::collections::HashMap;
pub struct Land<'a> {
    terrain: &'a Terrain,
    /// The terrain's types, then those that wear has made. They are kept from game to game, so a
    /// turn formats no number.
    types: Vec<(String, i64)>,
    cells: Vec<u32>,
    highest_value: i64,
    /// `worn[k]` is the type named for the number `highest_value - 1 - k`.
    worn: Vec<u32>,
    /// The types named for `highest_value` or more, which only a function can make.
    richer: HashMap<i64, u32>,
    /// By type, and by cell. Both are empty in a game with no effects plugin.
    is_function: Vec<bool>,
    visits: Vec<u64>,
}

/// What one visit does to a cell.
pub struct Wear<'a> {
    pub old_type: &'a str,
    pub old_value: i64,
    pub new_type: &'a str,
    pub new_value: i64,
}

impl<'a> Land<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let terrain = &setup.terrain;
        let types = terrain.types.iter().take_while(|_| setup.effects.is_some());
        Self {
            terrain,
            types: terrain.types.clone(),
            cells: terrain.cells.clone(),
            highest_value: terrain.types.iter().map(|&(_, value)| value).max().unwrap_or(0),
            worn: Vec::new(),
            richer: HashMap::new(),
            is_function: types.map(|(name, _)| setup.is_function(name)).collect(),
            visits: setup.effects.iter().flat_map(|_| vec![0; terrain.cells.len()]).collect(),
        }
    }

    /// Makes the land fresh for another game.
    pub fn restore(&mut self) {
        self.visits.fill(0);
        self.cells.copy_from_slice(&self.terrain.cells);
        for (current, first) in self.types.iter_mut().zip(&self.terrain.types) {
            current.1 = first.1;
        }
    }

    pub fn value(&self, cell: usize) -> i64 {
        self.types[self.cells[cell] as usize].1
    }

    /// The name of the cell's function and its visits so far, if it has one.
    #[inline]
    pub fn function(&self, cell: usize) -> Option<(&'a str, u64)> {
        let land = self.cells[cell] as usize;
        (*self.is_function.get(land)?).then(|| (&*self.terrain.types[land].0, self.visits[cell]))
    }

    /// Wears down a cell that has no function.
    #[inline(always)]
    pub fn visit(&mut self, cell: usize) -> Wear<'_> {
        self.give_value(cell, self.value(cell) - 1)
    }

    /// Visits a cell that has a function, whose answer has been checked.
    pub fn change(&mut self, cell: usize, becomes: &Becomes) -> Wear<'_> {
        self.visits[cell] += 1;
        match becomes {
            &Becomes::Value(value) => self.give_value(cell, value),
            Becomes::Function(name) => {
                let new = self.given_type(name).expect("the map has every function");
                self.replace(cell, new, self.types[new].1)
            }
        }
    }

    #[inline(always)]
    fn give_value(&mut self, cell: usize, value: i64) -> Wear<'_> {
        let known = self.worn.get((self.highest_value - 1 - value) as usize).copied();
        let new = known.unwrap_or_else(|| self.name_number(value));
        self.replace(cell, new as usize, value)
    }

    #[inline]
    fn replace(&mut self, cell: usize, new: usize, new_value: i64) -> Wear<'_> {
        let old = std::mem::replace(&mut self.cells[cell], new as u32) as usize;
        let old_value = self.types[old].1;
        self.types[new].1 = new_value;
        Wear { old_type: &self.types[old].0, old_value, new_type: &self.types[new].0, new_value }
    }

    #[cold]
    fn name_number(&mut self, number: i64) -> u32 {
        let Ok(depth) = usize::try_from(self.highest_value - 1 - number) else {
            let land = self.richer.get(&number).copied().unwrap_or_else(|| self.type_for(number));
            self.richer.insert(number, land);
            return land;
        };
        while self.worn.len() <= depth {
            let land = self.type_for(self.highest_value - 1 - self.worn.len() as i64);
            self.worn.push(land);
        }
        self.worn[depth]
    }

    fn type_for(&mut self, number: i64) -> u32 {
        let name = number.to_string();
        self.given_type(&name).unwrap_or_else(|| {
            self.types.push((name, number));
            self.types.len() - 1
        }) as u32
    }

    fn given_type(&self, name: &str) -> Option<usize> {
        self.terrain.types.binary_search_by(|(given, _)| given.as_str().cmp(name)).ok()
    }
}
