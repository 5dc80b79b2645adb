/// Seeded chance for bots and tests, so that a plugin needs no second dependency.
///
/// It is the SplitMix64 generator, and a seed gives the same rolls on every system.
///
/// ```
/// use army_api::Dice;
///
/// let mut dice = Dice::new(7);
/// let roll = 1 + dice.below(6);
/// assert!((1..=6).contains(&roll));
/// assert_eq!(roll, 1 + Dice::new(7).below(6));
/// ```
#[derive(Clone, Debug)]
pub struct Dice {
    state: u64,
}

impl Dice {
    /// Dice whose every roll follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// A whole number from 0 to `bound - 1`. Panics if `bound` is 0.
    #[track_caller]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "there is no number below 0 to roll");
        ((u128::from(self.roll()) * bound as u128) >> 64) as usize
    }

    /// A number that is at least 0 and less than 1.
    pub fn fraction(&mut self) -> f64 {
        (self.roll() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn roll(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rolls_are_those_of_splitmix64() {
        let mut dice = super::Dice::new(0);
        assert_eq!([dice.roll(), dice.roll()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
