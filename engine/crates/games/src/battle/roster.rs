//! The referee's model of an army: how many squads it has of each strength.
//!
//! A squad is recruited with one strength for all three kinds, and a battle treats the kinds alike.
//! So an honest army's three queues never differ, and one model serves for all of them.

use super::Squad;

pub struct Roster {
    /// By strength. Strength 0 is never empty, which ends every search.
    ranks: Vec<u32>,
    best: u32,
    squads: u64,
}

impl Roster {
    pub fn new(max_strength: u32) -> Self {
        let mut ranks = vec![0; max_strength as usize + 1];
        ranks[0] = 1;
        Self { ranks, best: 0, squads: 0 }
    }

    #[inline]
    pub fn soldiers(&self) -> u64 {
        3 * self.squads
    }

    #[inline(always)]
    pub fn insert(&mut self, squad @ [strength, ..]: Squad) {
        debug_assert_eq!(squad, [strength; 3]);
        self.ranks[strength as usize] += u32::from(strength > 0);
        self.squads += u64::from(strength > 0);
        self.best = self.best.max(strength);
    }

    #[inline(always)]
    pub fn remove_max(&mut self) -> Squad {
        let strength = self.best;
        self.ranks[strength as usize] -= u32::from(strength > 0);
        self.squads -= u64::from(strength > 0);
        while self.ranks[self.best as usize] == 0 {
            self.best -= 1;
        }
        [strength; 3]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Chance, SeededChance};
    use std::collections::BinaryHeap;

    #[test]
    fn it_agrees_with_a_binary_heap() {
        let mut chance = SeededChance::new(1);
        for max_strength in [1, 5, 63, 64, 1000] {
            let (mut roster, mut heap) = (Roster::new(max_strength), BinaryHeap::new());
            for _ in 0..5000 {
                if chance.below(2) == 0 {
                    let strength = chance.below(max_strength + 1);
                    roster.insert([strength; 3]);
                    heap.extend(Some(strength).filter(|&strength| strength > 0));
                } else {
                    assert_eq!(roster.remove_max(), [heap.pop().unwrap_or(0); 3]);
                }
                assert_eq!(roster.soldiers(), 3 * heap.len() as u64);
            }
        }
    }
}
