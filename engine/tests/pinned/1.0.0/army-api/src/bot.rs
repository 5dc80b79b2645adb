/// The rules of a Blotto match, which are the same for both bots.
///
/// ```
/// let rules = army_api::BlottoRules::new(vec![1, 2, 3], 10, 200);
/// assert_eq!((rules.values.len(), rules.units), (3, 10));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlottoRules {
    /// What each battlefield is worth. There is at least one, and each is at least 1.
    pub values: Vec<u32>,
    /// How many units a bot must place in each round: at least 1.
    pub units: u32,
    /// How many rounds the match has.
    pub rounds: u32,
}

impl BlottoRules {
    /// Rules for a unit test.
    pub fn new(values: Vec<u32>, units: u32, rounds: u32) -> Self {
        Self { values, units, rounds }
    }
}

/// A Colonel Blotto player. [`export!`](crate::export) has a whole implementation.
///
/// The engine makes a new bot for every match. In each round it calls `allocate`, then `observe`.
pub trait BlottoBot {
    /// A bot for one match. Take all chance from `seed`, for example through [`Dice`](crate::Dice),
    /// so that the match can be played again.
    fn new(rules: &BlottoRules, seed: u64) -> Self;
    /// The units for each battlefield. They must add up to exactly `rules.units`.
    fn allocate(&mut self) -> Vec<u32>;
    /// Shows the round that was just played. The default ignores it.
    fn observe(&mut self, mine: &[u32], theirs: &[u32]) {
        let _ = (mine, theirs);
    }
}
