//! A field of allocations in narrow integers, and the means to compare them a vector at a time.

use std::ops::{Add, Neg, Sub};

/// How many entries a kernel takes at once: one 512-bit vector of the narrowest lanes.
pub const WIDTH: usize = 64;

/// Aligned, because a load that straddles two cache lines takes twice as long.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Chunk<L>(pub [L; WIDTH]);

pub trait Lane:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + From<bool>
    + Into<i64>
{
    const ZERO: Self;
    const ONE: Self;
    const MIN: Self;
    const MAX: Self;
    /// `number` must fit.
    fn of(number: i64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),+) => {$(
        impl Lane for $lane {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;
            #[inline(always)]
            fn of(number: i64) -> Self {
                number as Self
            }
        }
    )+};
}
lanes!(i8, i16, i32, i64);

/// Calls `$function` with the narrowest lanes that hold every number up to `$largest`.
macro_rules! with_narrowest_lanes {
    ($largest:expr, $function:ident $arguments:tt) => {
        match $largest {
            ..=0x7f => $function::<i8> $arguments,
            0x80..=0x7fff => $function::<i16> $arguments,
            0x8000..=0x7fff_ffff => $function::<i32> $arguments,
            _ => $function::<i64> $arguments,
        }
    };
}
pub(crate) use with_narrowest_lanes;

/// What a battlefield adds to the margin of the side with `ours`.
#[inline(always)]
pub fn gain<L: Lane>(ours: L, theirs: L, value: L) -> L {
    only_if(ours > theirs, value) - only_if(ours < theirs, value)
}

#[inline(always)]
pub fn only_if<L: Lane>(holds: bool, number: L) -> L {
    if holds { number } else { L::ZERO }
}

/// As `array::from_fn`, which is not always inlined.
#[inline(always)]
pub fn lanewise<T: Copy + Default>(of_lane: impl Fn(usize) -> T) -> [T; WIDTH] {
    let mut all = [T::default(); WIDTH];
    for (lane, one) in all.iter_mut().enumerate() {
        *one = of_lane(lane);
    }
    all
}

/// The lanes that hold, in time that goes with their number.
#[inline(always)]
pub fn lanes_where(holds: [bool; WIDTH]) -> impl Iterator<Item = usize> {
    let mut bits = 0u64;
    for (at, eight) in holds.map(u8::from).as_chunks().0.iter().enumerate() {
        // The product gathers the low bit of each byte in its top byte.
        bits |= (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * at);
    }
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// The vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    /// What every processor of this kind has: SSE2, or NEON.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    pub fn widest() -> Self {
        Self::available().last().unwrap_or(Self(Level::Baseline))
    }

    /// Narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Baseline, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, is_x86_feature_detected!("avx512bw")),
        ];
        levels.into_iter().filter(|&(_, is_there)| is_there).map(|(level, _)| Self(level))
    }

    /// Runs `kernel` compiled for these instructions. It and all that it calls must be
    /// `#[inline(always)]`, or they are compiled for the baseline.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512bw")]
        fn with_avx512<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        match self.0 {
            Level::Baseline => kernel(),
            // SAFETY: only `available` makes this level, after it has found the feature.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: only `available` makes this level, after it has found the feature.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

/// Counts, lane by lane, the margins that win and that do not lose. A lane of bytes overflows after
/// `Counter::MOST_CHUNKS` chunks.
pub struct Counter {
    wins: [u8; WIDTH],
    not_lost: [u8; WIDTH],
}

impl Counter {
    pub const MOST_CHUNKS: usize = 255;

    #[inline(always)]
    pub fn new() -> Self {
        Self { wins: [0; WIDTH], not_lost: [0; WIDTH] }
    }

    #[inline(always)]
    pub fn add<L: Lane>(&mut self, margins: &[L; WIDTH]) {
        for ((wins, not_lost), &margin) in self.wins.iter_mut().zip(&mut self.not_lost).zip(margins)
        {
            *wins += u8::from(margin > L::ZERO);
            *not_lost += u8::from(margin >= L::ZERO);
        }
    }

    /// Wins and ties.
    #[inline(always)]
    pub fn totals(&self) -> [u32; 2] {
        let (mut wins, mut not_lost) = (0u16, 0u16);
        for lane in 0..WIDTH {
            wins += u16::from(self.wins[lane]);
            not_lost += u16::from(self.not_lost[lane]);
        }
        [wins.into(), (not_lost - wins).into()]
    }
}
