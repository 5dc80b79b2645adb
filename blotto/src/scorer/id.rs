//! A player's id, held in place so that looking it up follows no pointer.

use std::hash::{Hash, Hasher};

pub const MOST_CHARACTERS: usize = 31;

/// Up to 31 bytes, then zeroes, and the length in the last byte.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ShortId([u64; 4]);

impl Hash for ShortId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl ShortId {
    pub fn new(id: &[u8]) -> Option<Self> {
        let mut bytes = [0; 32];
        bytes[..MOST_CHARACTERS].get_mut(..id.len())?.copy_from_slice(id);
        bytes[31] = id.len() as u8;
        Some(Self(std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]))))
    }

    /// The id that starts `window` and ends before a space or a control character. It looks at
    /// eight bytes at a time, so most ids take no loop and no branch that is hard to predict.
    #[inline(always)]
    pub fn scan(window: &[u8; 32]) -> Option<Self> {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let mut id = [0; 4];
        for (index, &bytes) in window.as_chunks().0.iter().enumerate() {
            let word = u64::from_le_bytes(bytes);
            // The lowest bit that is set here marks the first byte below 0x21.
            let ends = word.wrapping_sub(0x21 * ONES) & !word & (0x80 * ONES);
            if ends != 0 {
                let length = ends.trailing_zeros() / 8;
                id[index] = word & ((1 << (8 * length)) - 1);
                id[3] |= (8 * index as u64 + u64::from(length)) << 56;
                return Some(Self(id));
            }
            id[index] = word;
        }
        None
    }

    #[inline]
    pub fn len(&self) -> usize {
        (self.0[3] >> 56) as usize % 32
    }
}
