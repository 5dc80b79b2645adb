//! Where all chance comes from. Stored results depend on every line here, so none may change.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::hash::{BuildHasher, RandomState};

/// Seeds stay below 2^53, so that any JSON reader keeps them exact.
pub const MAX_SEED: u64 = (1 << 53) - 1;

pub trait Chance {
    /// A uniform whole number from 0 to `bound - 1`.
    fn below(&mut self, bound: u32) -> u32;
}

/// xoshiro256++, seeded through SplitMix64.
pub struct SeededChance(Xoshiro256PlusPlus);

impl SeededChance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Chance for SeededChance {
    /// Our own reduction, because rand may change its ranges. The bias is below 2^-32.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }
}

/// The seed of a series' `index`th rotation. The first is the series' own.
pub fn nth_seed(seed: u64, index: u64) -> u64 {
    if index == 0 { seed } else { derive(seed, index) & MAX_SEED }
}

/// A seed that is unrelated to those of other `seed`s and `index`es.
pub fn derive(seed: u64, index: u64) -> u64 {
    let scramble = |value: u64| Xoshiro256PlusPlus::seed_from_u64(value).next_u64();
    scramble(scramble(seed) ^ index)
}

/// A new seed, short enough to type again.
pub fn pick_seed() -> u64 {
    pick_secret_seed() % 1_000_000_000
}

/// A new seed that is too long to guess.
pub fn pick_secret_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) & MAX_SEED
}
