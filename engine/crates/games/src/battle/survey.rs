//! A march that is written down once, for every pairing of a tournament to follow.
//!
//! It leaves out the places and the board's count, which a tournament of armies does not keep.

use super::effects::Cast;
use super::march::{Route, Step};
use super::{Rules, ending};
use crate::outcome::OrFault;
use serde::{Deserialize, Serialize};

/// Sending a longer one to each worker would cost more than it saves.
const MOST_BYTES: usize = 32 << 10;

/// Each garrison. Then for each turn: each seat's effect and recruits, the number of meetings, and
/// their seats.
#[derive(Clone, Serialize, Deserialize)]
pub struct Survey(#[serde(with = "serde_bytes")] Vec<u8>);

impl Survey {
    /// Marches as far as any armies could. Battles only take soldiers away, so that is as far as
    /// armies that never fight would. It is `None` after a fault, or if a number is too large.
    pub fn of(march: &mut impl Route, rules: Rules, seats: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        let mut write = |number: u64| {
            bytes.push(u8::try_from(number).ok()?);
            (bytes.len() <= MOST_BYTES).then_some(())
        };
        let mut squads = vec![u64::from(rules.garrison); seats];
        for _ in 0..seats {
            march.garrison().try_for_each(|strength| write(strength.into()))?;
        }
        for turn in 1..=rules.max_turns {
            for (seat, squads) in squads.iter_mut().enumerate() {
                let (step, mut recruits) = march.step(seat, turn).ok()?;
                *squads = squads.saturating_add_signed(step.effect);
                write(i8::try_from(step.effect).ok()?.cast_unsigned().into())?;
                recruits.try_for_each(|strength| write(strength.into()))?;
            }
            let meetings = march.meetings();
            write(meetings.len() as u64)?;
            meetings.flatten().try_for_each(|seat| write(seat as u64))?;
            if ending(squads.iter().map(|&squads| squads == 0)).is_some() {
                break;
            }
        }
        Some(Self(bytes))
    }

    pub fn route(&self, rules: Rules) -> impl Route {
        Reading { rest: &self.0, garrison: rules.garrison as usize }
    }
}

struct Reading<'a> {
    rest: &'a [u8],
    garrison: usize,
}

impl<'a> Reading<'a> {
    #[inline]
    fn take(&mut self, count: usize) -> &'a [u8] {
        self.rest.split_off(..count).expect("no game outlasts its survey")
    }
}

impl Route for Reading<'_> {
    fn has_effects(&self) -> bool {
        false
    }

    fn garrison(&mut self) -> impl Iterator<Item = u32> + Clone {
        self.take(self.garrison).iter().copied().map(u32::from)
    }

    #[inline]
    fn step(&mut self, _: usize, _: u64) -> OrFault<(Step, impl Iterator<Item = u32> + Clone)> {
        let effect = i64::from(self.take(1)[0].cast_signed());
        let recruits = self.take(effect.max(0) as usize).iter().copied().map(u32::from);
        Ok((Step { effect, ..Step::default() }, recruits))
    }

    fn cast(&mut self) -> &(String, Cast) {
        unreachable!("a game with functions is never surveyed")
    }

    #[inline]
    fn meetings(&mut self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        let count = usize::from(self.take(1)[0]);
        self.take(2 * count).as_chunks::<2>().0.iter().map(|pair| pair.map(usize::from))
    }
}
