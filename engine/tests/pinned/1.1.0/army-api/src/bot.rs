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
    /// The lead that takes each battlefield: at least 1. With less, nobody takes it.
    pub margins: Vec<u32>,
    /// Whether a battlefield that nobody takes is shared. If not, it scores nothing.
    pub splits_ties: bool,
    /// Battlefields are fought in order, and whoever takes this many in a row gets all the rest.
    pub streak: Option<u32>,
    /// The name of the [`Rule`](crate::Rule) plugin that scores each round, if one does. The three
    /// fields above then have their usual values, and mean nothing.
    pub rule: Option<String>,
}

impl BlottoRules {
    /// The handout's rules, for a unit test. Set the fields for others.
    pub fn new(values: Vec<u32>, units: u32, rounds: u32) -> Self {
        let margins = vec![1; values.len()];
        Self { values, units, rounds, margins, splits_ties: true, streak: None, rule: None }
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
