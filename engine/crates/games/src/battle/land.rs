//! The referee's model of the board: what its layout and its map must hold.

use super::Terrain;

pub struct Land<'a> {
    terrain: &'a Terrain,
    /// The terrain's types, then those that wear has made. They are kept from game to game, so a
    /// turn formats no number.
    types: Vec<(String, i64)>,
    cells: Vec<u32>,
    highest_value: i64,
    /// `worn[k]` is the type named for the number `highest_value - 1 - k`.
    worn: Vec<u32>,
}

/// What one visit does to a cell.
pub struct Wear<'a> {
    pub old_type: &'a str,
    pub effect: i64,
    /// Its value is `effect - 1`.
    pub new_type: &'a str,
}

impl<'a> Land<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            types: terrain.types.clone(),
            cells: terrain.cells.clone(),
            highest_value: terrain.types.iter().map(|&(_, value)| value).max().unwrap_or(0),
            worn: Vec::new(),
        }
    }

    /// Makes the land fresh for another game.
    pub fn restore(&mut self) {
        self.cells.copy_from_slice(&self.terrain.cells);
        for (current, first) in self.types.iter_mut().zip(&self.terrain.types) {
            current.1 = first.1;
        }
    }

    pub fn value(&self, cell: usize) -> i64 {
        self.types[self.cells[cell] as usize].1
    }

    #[inline]
    pub fn visit(&mut self, cell: usize) -> Wear<'_> {
        let old = self.cells[cell] as usize;
        let effect = self.types[old].1;
        let new = self.type_named(effect - 1);
        self.types[new].1 = effect - 1;
        self.cells[cell] = new as u32;
        Wear { old_type: &self.types[old].0, effect, new_type: &self.types[new].0 }
    }

    #[inline]
    fn type_named(&mut self, number: i64) -> usize {
        let depth = (self.highest_value - 1 - number) as usize;
        while self.worn.len() <= depth {
            self.name_next_number();
        }
        self.worn[depth] as usize
    }

    #[cold]
    fn name_next_number(&mut self) {
        let number = self.highest_value - 1 - self.worn.len() as i64;
        let name = number.to_string();
        let given = self.terrain.types.binary_search_by(|(given, _)| given.cmp(&name));
        self.worn.push(given.unwrap_or_else(|_| {
            self.types.push((name, number));
            self.types.len() - 1
        }) as u32);
    }
}
