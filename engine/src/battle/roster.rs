//! The referee's model of an army: how many soldiers it has of each kind and strength.

use super::Squad;

pub struct Roster {
    /// By strength, and then by kind. Strength 0 is never empty, which ends every search.
    ranks: Vec<[u32; 3]>,
    best: Squad,
    soldiers: u64,
}

impl Roster {
    pub fn new(max_strength: u32) -> Self {
        let mut ranks = vec![[0; 3]; max_strength as usize + 1];
        ranks[0] = [1; 3];
        Self { ranks, best: [0; 3], soldiers: 0 }
    }

    #[inline]
    pub fn soldiers(&self) -> u64 {
        self.soldiers
    }

    #[inline(always)]
    pub fn insert(&mut self, squad: Squad) {
        for (kind, strength) in squad.into_iter().enumerate().filter(|&(_, strength)| strength > 0)
        {
            self.ranks[strength as usize][kind] += 1;
            self.best[kind] = self.best[kind].max(strength);
            self.soldiers += 1;
        }
    }

    #[inline(always)]
    pub fn remove_max(&mut self) -> Squad {
        let squad = self.best;
        for (kind, best) in self.best.iter_mut().enumerate().filter(|(_, best)| **best > 0) {
            self.ranks[*best as usize][kind] -= 1;
            self.soldiers -= 1;
            while self.ranks[*best as usize][kind] == 0 {
                *best -= 1;
            }
        }
        squad
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Chance, SeededChance};
    use std::collections::BinaryHeap;

    #[test]
    fn it_agrees_with_three_binary_heaps() {
        let mut chance = SeededChance::new(1);
        for max_strength in [1, 5, 63, 64, 1000] {
            let mut roster = Roster::new(max_strength);
            let mut heaps: [BinaryHeap<u32>; 3] = Default::default();
            for _ in 0..5000 {
                if chance.below(2) == 0 {
                    let squad = [(); 3].map(|()| chance.below(max_strength + 1));
                    roster.insert(squad);
                    for (heap, strength) in heaps.iter_mut().zip(squad) {
                        heap.extend(Some(strength).filter(|&strength| strength > 0));
                    }
                } else {
                    assert_eq!(
                        roster.remove_max(),
                        heaps.each_mut().map(|heap| heap.pop().unwrap_or(0))
                    );
                }
                assert_eq!(
                    roster.soldiers(),
                    heaps.iter().map(|heap| heap.len() as u64).sum::<u64>()
                );
            }
        }
    }
}
