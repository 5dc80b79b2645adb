//! A byte for each slot of a group, all of which are compared at once as one word.

pub const GROUP: usize = 8;
const LOW_BITS: u64 = u64::from_le_bytes([0x01; GROUP]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; GROUP]);

/// A vacant slot has 0. A taken one has its high bit set, and the top seven bits of its tag.
#[derive(Clone, Copy)]
pub struct Marks(u64);

#[inline]
fn mark_of(tag: u32) -> u64 {
    u64::from(tag >> 25 | 0x80)
}

/// The places of the bytes whose high bit is set.
#[inline]
fn places(word: u64) -> impl Iterator<Item = usize> {
    let mut bits = word & HIGH_BITS;
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize / 8);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Marks {
    pub const VACANT: Self = Self(0);

    /// Every place that has this tag, and now and then another that is taken.
    #[inline]
    pub fn likely(self, tag: u32) -> impl Iterator<Item = usize> {
        let differences = self.0 ^ (mark_of(tag) * LOW_BITS);
        places(differences.wrapping_sub(LOW_BITS) & !differences)
    }

    #[inline]
    pub fn taken(self) -> impl Iterator<Item = usize> {
        places(self.0)
    }

    #[inline]
    pub fn vacant(self) -> impl Iterator<Item = usize> {
        places(!self.0)
    }

    #[inline]
    pub fn is_full(self) -> bool {
        self.0 & HIGH_BITS == HIGH_BITS
    }

    #[inline]
    pub fn set(&mut self, place: usize, tag: u32) {
        self.clear(place);
        self.0 |= mark_of(tag) << (8 * place);
    }

    #[inline]
    pub fn clear(&mut self, place: usize) {
        self.0 &= !(0xff << (8 * place));
    }
}
