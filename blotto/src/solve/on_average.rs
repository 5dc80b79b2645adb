//! The game for points against a defender who need only keep to its budget on average.
//!
//! Such a defender chooses each battlefield's chances apart from the others', so its program is
//! small. It is often no stronger than a real one, and where it is, the result is a good start.

use super::answer::{Mix, tidy};
use super::oracle::{Allocation, Exposure, Game, Replier, SHIFT};
use super::points_game::Points;
use super::tableau::{CONSTRAINTS, Program, Tableau, VARIABLES};
use std::ops::RangeInclusive;

#[derive(PartialEq)]
enum Item {
    /// The variable that stands for certainty: each chance is a share of it.
    Whole,
    /// The variable for the chance of a count above 0 on a battlefield.
    Chance { field: usize, count: u32 },
    /// The constraint that a battlefield's chances are at most the whole.
    Field(usize),
    /// The constraint on the mean of the units that are spent.
    Budget,
    /// The constraint on what an attack gains.
    Attack(Allocation),
}

struct Defence<'a> {
    game: &'a Points<'a>,
    units: f64,
}

impl Program for Defence<'_> {
    type Item = Item;

    fn entry(&self, constraint: &Item, variable: &Item) -> f64 {
        let lead =
            |attack: &[u32], field: usize, count| self.game.lead(field, attack[field], count);
        match (constraint, variable) {
            (Item::Attack(attack), &Item::Chance { field, count }) => {
                lead(attack, field, count) - lead(attack, field, 0)
            }
            (Item::Attack(attack), _) => {
                SHIFT + (0..attack.len()).map(|field| lead(attack, field, 0)).sum::<f64>()
            }
            (Item::Field(ours), Item::Chance { field, .. }) => f64::from(ours == field),
            (_, &Item::Chance { count, .. }) => f64::from(count) / self.units,
            _ => -1.0,
        }
    }

    fn bound(&self, constraint: &Item) -> f64 {
        f64::from(matches!(constraint, Item::Attack(_)))
    }

    fn gain(&self, variable: &Item) -> f64 {
        f64::from(*variable == Item::Whole)
    }

    fn may_go(item: &Item) -> bool {
        matches!(item, Item::Attack(_))
    }
}

/// Few equilibria put more than twice its share of the units on a battlefield.
fn likely_counts(game: &Points, defender: usize, field: usize) -> RangeInclusive<u32> {
    let (units, attackers_units) = (game.units[defender], game.units[1 - defender]);
    let twice_its_share = 2.0 * game.share(field) * f64::from(units.max(attackers_units));
    1..=(twice_its_share.ceil() as u32 + 1).min(units).min(attackers_units + 1)
}

/// The best mix for `side` against that defender.
pub fn attack(game: &Points, side: usize) -> Mix {
    let (defender, fields) = (1 - side, game.battlefields.count());
    let program = Defence { game, units: f64::from(game.units[defender].max(1)) };
    let chances = (0..fields).flat_map(|field| {
        likely_counts(game, defender, field).map(move |count| Item::Chance { field, count })
    });
    let mut all_in = vec![0; fields];
    all_in[0] = game.units[side];

    let mut tableau = Tableau::new(program, game.precision());
    tableau.add(CONSTRAINTS, (0..fields).map(Item::Field));
    tableau.add(CONSTRAINTS, [Item::Budget, Item::Attack(all_in)]);
    tableau.add(VARIABLES, chances.chain([Item::Whole]));
    let mut replier = Replier::new(game, defender);
    tableau.solve(|tableau| {
        let (exposure, ceiling) = defence(game, defender, tableau);
        tableau.add(CONSTRAINTS, replier.replies(&exposure, ceiling).into_iter().map(Item::Attack))
    });
    tidy(tableau.solution(CONSTRAINTS).filter_map(|(item, weight)| match item {
        Item::Attack(attack) => Some((attack.clone(), weight)),
        _ => None,
    }))
}

/// The program's defence, and the most that the attacks so far gain against it.
fn defence(game: &Points, defender: usize, tableau: &Tableau<Defence>) -> (Exposure, f64) {
    let whole = tableau.solution(VARIABLES).find(|(item, _)| **item == Item::Whole);
    // No payoff is above 1, so only rounding could make it less than this.
    let whole = whole.map_or(0.0, |(_, weight)| weight).max(1.0 / (SHIFT + 1.0));
    let chances = tableau.solution(VARIABLES).filter_map(|(item, weight)| match *item {
        Item::Chance { field, count } => Some((field, count, weight / whole)),
        _ => None,
    });
    (game.exposure_of(defender, chances), 1.0 / whole - SHIFT)
}
