use crate::{Dice, Squad, Strength};

/// Types of land that are functions. A config names the plugin, and its layout uses the names.
///
/// ```
/// use army_api::{Becomes, Dice, Effect, EffectFn, Effects, Squad, Visit};
///
/// pub struct Lands;
///
/// impl Effects for Lands {
///     fn functions() -> Vec<(&'static str, EffectFn)> {
///         vec![("grove", grove)]
///     }
/// }
///
/// /// One elf for each of the first three visitors.
/// fn grove(visit: &Visit, _dice: &mut Dice) -> Effect {
///     let becomes = if visit.visits < 2 { Becomes::Same } else { Becomes::Value(0) };
///     Effect { recruits: vec![Squad { man: 0, elf: 1, dwarf: 0 }], starves: 0, becomes }
/// }
///
/// army_api::export! { effects: Lands }
/// # fn main() {}
/// ```
pub trait Effects {
    /// Each function and its name: a small letter, and then small letters, digits, `-` or `_`.
    fn functions() -> Vec<(&'static str, EffectFn)>;
}

/// Called when an army steps onto its cell. Take all chance from the dice, and keep no state.
pub type EffectFn = fn(&Visit, &mut Dice) -> Effect;

/// All that a function knows. It never sees an army, so it cannot favour one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// The game's turn, from 1.
    pub turn: u64,
    /// How often this cell was visited before, by any army.
    pub visits: u64,
    /// The strongest soldier that the game allows.
    pub max_strength: Strength,
}

impl Visit {
    /// A visit for a unit test.
    pub fn new(turn: u64, visits: u64, max_strength: Strength) -> Self {
        Self { turn, visits, max_strength }
    }
}

/// What a visit does, in this order. The default does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// Up to 100 squads that join the army. They may be mixed, such as elves alone.
    pub recruits: Vec<Squad>,
    /// How many of the army's best squads die: up to 100.
    pub starves: u32,
    /// What the cell is afterwards.
    pub becomes: Becomes,
}

/// What a cell is after a visit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Becomes {
    /// It keeps its function.
    #[default]
    Same,
    /// Ordinary land with this value, from -100 to 100, which then wears out as usual.
    Value(i64),
    /// Another of this plugin's functions.
    Effect(&'static str),
}
