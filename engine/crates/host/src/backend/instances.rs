//! An army, a board or an add-on from any back end. A battle makes a thousand calls in a tenth of a
//! millisecond, so these are enums, through which a native call is still inlined.

use crate::native::instance;
use games::battle::effects::{self, Cast, Visit};
use games::battle::{self, Reply, Squad};
use games::outcome::{Culprit, OrFault};
use games::rule;

pub enum Either<Native, Sealed> {
    Native(Native),
    #[cfg_attr(not(feature = "sealed"), allow(dead_code))]
    Sealed(Box<Sealed>),
}

#[cfg(feature = "sealed")]
use crate::sealed;
/// Without the feature this variant is never made, and any type will do.
#[cfg(not(feature = "sealed"))]
mod sealed {
    pub type Army = crate::native::instance::Army<'static>;
    pub type Board = crate::native::instance::Board<'static>;
    pub type Effects = crate::native::instance::Effects<'static>;
    pub type Rule = crate::native::instance::Rule<'static>;
}

pub type Army = Either<instance::Army<'static>, sealed::Army>;
pub type Board = Either<instance::Board<'static>, sealed::Board>;
pub type Effects = Either<instance::Effects<'static>, sealed::Effects>;
pub type Rule = Either<instance::Rule<'static>, sealed::Rule>;

macro_rules! on_either {
    ($either:expr, $made:ident => $call:expr) => {
        match $either {
            Either::Native($made) => $call,
            Either::Sealed($made) => $call,
        }
    };
}

impl<Calls, Sealed> Either<instance::Instance<'static, Calls>, Sealed> {
    /// A sealed instance's memory is thrown away whole, so no destructor runs in it.
    pub fn release(self) -> OrFault<()> {
        if let Self::Native(made) = self { made.release() } else { Ok(()) }
    }
}

impl battle::Army for Army {
    #[inline(always)]
    fn insert(&mut self, squad: Squad) -> Reply<()> {
        on_either!(self, army => army.insert(squad))
    }

    #[inline(always)]
    fn remove_max(&mut self) -> Reply<Squad> {
        on_either!(self, army => army.remove_max())
    }

    #[inline(always)]
    fn is_empty(&mut self) -> Reply<bool> {
        on_either!(self, army => army.is_empty())
    }
}

impl battle::Board for Board {
    #[inline(always)]
    fn layout_get(&mut self, point: [i64; 2]) -> Reply<&str> {
        on_either!(self, board => board.layout_get(point))
    }

    #[inline(always)]
    fn layout_replace(&mut self, point: [i64; 2], land: &str) -> Reply<()> {
        on_either!(self, board => board.layout_replace(point, land))
    }

    #[inline(always)]
    fn map_get(&mut self, key: &str) -> Reply<Option<i64>> {
        on_either!(self, board => board.map_get(key))
    }

    #[inline(always)]
    fn map_put(&mut self, key: &str, value: i64) -> Reply<()> {
        on_either!(self, board => board.map_put(key, value))
    }
}

impl Effects {
    pub fn names(&mut self) -> OrFault<Vec<String>> {
        on_either!(self, effects => effects.names())
    }
}

impl effects::Effects for Effects {
    fn cast(&mut self, name: &str, visit: Visit) -> OrFault<Cast> {
        on_either!(self, effects => effects.cast(name, visit))
    }
}

impl rule::Rule for Rule {
    fn culprit(&self) -> Culprit {
        on_either!(self, rule => rule.culprit())
    }

    #[inline(always)]
    fn ask(&self, values: &[u32], first: &[u32], second: &[u32]) -> OrFault<[f64; 2]> {
        on_either!(self, rule => rule.ask(values, first, second))
    }
}
