//! The referee's model of an army: how many soldiers it has of each kind and strength.

use super::Squad;

pub struct Roster {
    kinds: [Ranks; 3],
    soldiers: u64,
}

/// One kind of soldier. Two levels of bit masks find the strongest without a search.
struct Ranks {
    /// By strength.
    soldiers: Vec<u32>,
    /// A bit for each strength that has soldiers. Strength 0 always has, and stands for none.
    strengths: [u64; 16],
    /// A bit for each word of `strengths` that is not 0.
    words: u16,
}

impl Roster {
    pub fn new(max_strength: u32) -> Self {
        let ranks = |_| {
            let mut ranks = Ranks {
                soldiers: vec![0; max_strength as usize + 1],
                strengths: [0; 16],
                words: 0,
            };
            ranks.add(0);
            ranks
        };
        Self { kinds: std::array::from_fn(ranks), soldiers: 0 }
    }

    #[inline]
    pub fn soldiers(&self) -> u64 {
        self.soldiers
    }

    #[inline]
    pub fn insert(&mut self, squad: Squad) {
        for (ranks, strength) in self.kinds.iter_mut().zip(squad) {
            if strength > 0 {
                ranks.add(strength as usize);
                self.soldiers += 1;
            }
        }
    }

    #[inline]
    pub fn remove_max(&mut self) -> Squad {
        let mut squad = [0; 3];
        for (ranks, best) in self.kinds.iter_mut().zip(&mut squad) {
            let strength = ranks.strongest();
            if strength > 0 {
                ranks.remove(strength);
                self.soldiers -= 1;
            }
            *best = strength as u32;
        }
        squad
    }
}

impl Ranks {
    #[inline]
    fn add(&mut self, strength: usize) {
        self.soldiers[strength] += 1;
        self.strengths[strength / 64] |= 1 << (strength % 64);
        self.words |= 1 << (strength / 64);
    }

    #[inline]
    fn strongest(&self) -> usize {
        let word = self.words.ilog2() as usize;
        64 * word + self.strengths[word].ilog2() as usize
    }

    #[inline]
    fn remove(&mut self, strength: usize) {
        let word = strength / 64;
        self.soldiers[strength] -= 1;
        self.strengths[word] &= !(u64::from(self.soldiers[strength] == 0) << (strength % 64));
        self.words &= !(u16::from(self.strengths[word] == 0) << word);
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
