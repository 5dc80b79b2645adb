//! Where to cut a set of ranges in two.

use super::ranges::Ranges;
use crate::field::Field;

struct Battlefield {
    value: u32,
    worth_trying: Vec<u32>,
    /// How many entries have fewer units than each multiple of `1 << shift`.
    below: Vec<u64>,
    shift: u32,
}

impl Battlefield {
    fn new(field: &Field, index: usize) -> Self {
        let (column, shift) = (field.column(index), field.units.ilog2().saturating_sub(10));
        let below = (0..=(field.units >> shift) + 1)
            .map(|step| column.entries_below(step << shift))
            .collect();
        Self {
            value: column.value,
            worth_trying: column.counts_worth_trying(field.units),
            below,
            shift,
        }
    }

    /// How much a range leaves undecided: its width, its entries and its value. Of the measures that
    /// were tried on real contests, halving by this one gave the smallest trees.
    fn doubt(&self, [least, most]: [u32; 2]) -> u64 {
        let entries = self.below[(most >> self.shift) as usize + 1]
            - self.below[(least >> self.shift) as usize];
        (entries * u64::from(self.value)).saturating_mul((most - least).into())
    }

    /// The count with about half of a range's entries at or below it.
    fn median(&self, [least, most]: [u32; 2]) -> u32 {
        let (first, last) = ((least >> self.shift) as usize, (most >> self.shift) as usize);
        let half = self.below[first].midpoint(self.below[last + 1]);
        let step = first + self.below[first + 1..last + 1].partition_point(|&below| below < half);
        // Within a few steps, the entries cannot be told apart.
        let is_coarse = self.shift > 0 && last - first < 4;
        if is_coarse { least.midpoint(most) } else { ((step as u32) << self.shift).max(least) }
    }

    /// A count near the median of the range's entries, and above the range's least, that can change a result.
    fn count_at(&self, [least, most]: [u32; 2]) -> Option<u32> {
        let wanted = self.median([least, most]);
        let counts = &self.worth_trying;
        let above = counts.partition_point(|&count| count <= wanted);
        let nearest = [counts.get(above), counts.get(above - 1)].into_iter().flatten();
        nearest.copied().find(|&count| least < count && count <= most)
    }
}

pub struct Halving(Vec<Battlefield>);

impl Halving {
    pub fn new(field: &Field) -> Self {
        Self((0..field.battlefields.count()).map(|at| Battlefield::new(field, at)).collect())
    }

    /// Splits the range of most doubt, at a count that can change a result. `ranges` keeps the upper
    /// half. If there is no such count, every allocation in them is as good.
    pub fn split_off(&self, ranges: &mut Ranges) -> Option<Ranges> {
        let split = |at: usize| Some((at, self.0[at].count_at(ranges.0[at])?));
        let doubt = |&at: &usize| self.0[at].doubt(ranges.0[at]);
        let all = (0..self.0.len()).rev();
        // The first try seldom fails, and it spares a search of each battlefield's counts.
        let (at, count) = all
            .clone()
            .max_by_key(doubt)
            .and_then(split)
            .or_else(|| all.filter_map(split).max_by_key(|(at, _)| doubt(at)))?;
        let mut lower = ranges.clone();
        (lower.0[at][1], ranges.0[at][0]) = (count - 1, count);
        Some(lower)
    }
}
