//! A set of allocations, as a range of counts for each battlefield.

/// For each battlefield, the least and the most units that it may get.
#[derive(Clone)]
pub struct Ranges(pub Vec<[u32; 2]>);

impl Ranges {
    /// Leaves only counts that are part of some allocation of exactly `units`, if there is one.
    pub fn narrow(&mut self, units: u32) -> Option<()> {
        let sum = |end: usize| self.0.iter().map(|range| u64::from(range[end])).sum::<u64>();
        let spare = u64::from(units).checked_sub(sum(0))?;
        let excess = sum(1).checked_sub(units.into())?;
        for [least, most] in &mut self.0 {
            let width = u64::from(*most - *least);
            (*least, *most) = (*most - width.min(excess) as u32, *least + width.min(spare) as u32);
        }
        Some(())
    }

    #[inline(always)]
    pub fn tops(&self) -> impl Iterator<Item = u32> + Clone {
        self.0.iter().map(|&[_, most]| most)
    }

    /// The units that are left once each battlefield has its least.
    pub fn spare(&self, units: u32) -> u32 {
        units - self.0.iter().map(|&[least, _]| least).sum::<u32>()
    }

    pub fn any_allocation(&self, units: u32) -> Vec<u32> {
        let mut spare = self.spare(units);
        let count = |&[least, most]: &[u32; 2]| {
            let extra = spare.min(most - least);
            spare -= extra;
            least + extra
        };
        self.0.iter().map(count).collect()
    }
}
