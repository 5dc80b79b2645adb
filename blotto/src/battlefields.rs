//! The battlefields, and the fast form of the handout's rules, which the scorer and the solver keep.

/// What each battlefield is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Battlefields {
    values: Vec<u32>,
    total: u64,
}

impl Battlefields {
    pub fn new(values: Vec<u32>) -> Self {
        Self { total: values.iter().map(|&value| u64::from(value)).sum(), values }
    }

    pub fn values(&self) -> &[u32] {
        &self.values
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The first side's points less the second's.
    #[inline]
    pub fn margin(&self, first: &[u32], second: &[u32]) -> i64 {
        let battles = self.values.iter().zip(first.iter().zip(second));
        battles
            .map(|(&value, (ours, theirs))| {
                i64::from(value) * (i64::from(ours > theirs) - i64::from(ours < theirs))
            })
            .sum()
    }

    /// Twice each side's points, which keeps them whole.
    #[inline]
    pub fn half_points(&self, first: &[u32], second: &[u32]) -> [u64; 2] {
        let margin = self.margin(first, second);
        [self.total.wrapping_add_signed(margin), self.total.wrapping_add_signed(-margin)]
    }
}
