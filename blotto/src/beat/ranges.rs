//! A set of allocations, as a range of counts for each battlefield.

/// For each battlefield, the least and the most units that it may get.
#[derive(Clone)]
pub struct Ranges(pub Vec<[u32; 2]>);

impl Ranges {
    /// Leaves only counts that are part of some allocation of exactly `units`.
    pub fn narrow(&mut self, units: u32) {
        let sum = |end: usize| self.0.iter().map(|range| u64::from(range[end])).sum::<u64>();
        let (spare, excess) = (u64::from(units) - sum(0), sum(1) - u64::from(units));
        for [least, most] in &mut self.0 {
            let width = u64::from(*most - *least);
            (*least, *most) = (*most - width.min(excess) as u32, *least + width.min(spare) as u32);
        }
    }

    pub fn tops(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|&[_, most]| most)
    }

    pub fn any_allocation(&self, units: u32) -> Vec<u32> {
        let mut spare = units - self.0.iter().map(|&[least, _]| least).sum::<u32>();
        let count = |&[least, most]: &[u32; 2]| {
            let extra = spare.min(most - least);
            spare -= extra;
            least + extra
        };
        self.0.iter().map(count).collect()
    }
}
