//! The referee's model of an army: how many soldiers it has of each strength.

use super::Squad;

/// `QUEUES` is 3, or 1 in a game with no effects plugin. There a squad is recruited with one
/// strength for all kinds, and a battle treats the kinds alike, so the three queues never differ.
pub struct Roster<const QUEUES: usize = 3>([Ranks; QUEUES]);

impl<const QUEUES: usize> Roster<QUEUES> {
    pub fn new(max_strength: u32) -> Self {
        Self([(); QUEUES].map(|()| Ranks::new(max_strength)))
    }

    #[inline]
    pub fn soldiers(&self) -> u64 {
        self.0.iter().map(|ranks| ranks.soldiers).sum::<u64>() * (3 / QUEUES) as u64
    }

    #[inline(always)]
    pub fn insert(&mut self, squad: Squad) {
        debug_assert!(QUEUES == 3 || squad == [squad[0]; 3]);
        self.0.iter_mut().zip(squad).for_each(|(ranks, strength)| ranks.insert(strength));
    }

    #[inline(always)]
    pub fn remove_max(&mut self) -> Squad {
        let best = self.0.each_mut().map(Ranks::remove_max);
        [best[0], best[1 % QUEUES], best[2 % QUEUES]]
    }
}

struct Ranks {
    /// By strength. Strength 0 is never empty, which ends every search.
    counts: Vec<u32>,
    best: u32,
    soldiers: u64,
}

impl Ranks {
    fn new(max_strength: u32) -> Self {
        let mut counts = vec![0; max_strength as usize + 1];
        counts[0] = 1;
        Self { counts, best: 0, soldiers: 0 }
    }

    #[inline(always)]
    fn insert(&mut self, strength: u32) {
        self.counts[strength as usize] += u32::from(strength > 0);
        self.soldiers += u64::from(strength > 0);
        self.best = self.best.max(strength);
    }

    #[inline(always)]
    fn remove_max(&mut self) -> u32 {
        let strength = self.best;
        self.counts[strength as usize] -= u32::from(strength > 0);
        self.soldiers -= u64::from(strength > 0);
        while self.counts[self.best as usize] == 0 {
            self.best -= 1;
        }
        strength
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
            let (mut roster, mut heap) = (Roster::<1>::new(max_strength), BinaryHeap::new());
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
