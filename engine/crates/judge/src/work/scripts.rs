//! The large scripts by which work is measured. Marks depend on every line here.

use crate::check::cases::{BOARD, script};
use games::chance::{Chance, SeededChance};
use games::game::Role;
use host::script::{Call, Script, Subject};
use std::iter::repeat_n;

const SQUADS: usize = 16_384;
const KEYS: usize = 65_536;

/// A sorted list is cheap on ascending values, and an unbalanced tree on shuffled ones.
#[derive(Clone, Copy)]
pub enum Arrival {
    Shuffled,
    Ascending,
    Descending,
}

impl Arrival {
    pub const ALL: [Self; 3] = [Self::Shuffled, Self::Ascending, Self::Descending];

    pub fn script(self, role: Role, seed: u64) -> Script {
        let chance = &mut SeededChance::new(seed);
        if role == Role::Army { self.army(chance) } else { self.board(chance) }
    }

    fn arrange<T: Ord>(self, mut items: Vec<T>) -> Vec<T> {
        match self {
            Self::Shuffled => {}
            Self::Ascending => items.sort(),
            Self::Descending => items.sort_by(|a, b| b.cmp(a)),
        }
        items
    }

    /// Fills it, removes and inserts in turns, and drains it.
    fn army(self, chance: &mut SeededChance) -> Script {
        let mut strengths =
            |count| self.arrange((0..count).map(|_| 1 + chance.below(1000)).collect());
        let insert = |strength: u32| Call::Insert([strength; 3]);
        let filling = strengths(SQUADS).into_iter().map(insert);
        let turns = strengths(SQUADS / 2).into_iter().flat_map(|it| [Call::RemoveMax, insert(it)]);
        script(Subject::Army, filling.chain(turns).chain(repeat_n(Call::RemoveMax, SQUADS)))
    }

    /// Consecutive keys would cost an honest probing table a dozen times the reference's work.
    fn board(self, chance: &mut SeededChance) -> Script {
        // An odd factor makes every key different, and those past the first `KEYS` are never put.
        let (factor, offset) = (chance.below(u32::MAX) | 1, chance.below(u32::MAX));
        let key = |number: usize| {
            let mixed = (number as u32).wrapping_mul(factor).wrapping_add(offset);
            (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d).to_string()
        };
        let puts = self.arrange((0..KEYS).map(key).collect()).into_iter();
        // A lookup follows each put, or sorting once at the first lookup would pass for a map.
        let mut calls = Vec::new();
        for new in puts {
            calls.push(Call::Put(new, chance.below(u32::MAX).into()));
            calls.push(Call::Get(key(chance.below(KEYS as u32) as usize)));
        }
        calls.extend(
            (0..KEYS).map(|_| Call::Get(key(chance.below((KEYS + KEYS / 4) as u32) as usize))),
        );
        script(BOARD, calls)
    }
}
