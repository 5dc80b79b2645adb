//! Solves the game for points: a quick start, and then best replies until it is exact.

use super::answer::{Error, LARGEST_GAP, Mix, Objective};
use super::on_average;
use super::oracle;
use super::points_game::Points;
use super::replies::value_range;
use crate::Battlefields;
use std::thread;

const MOST_UNITS: u32 = 500;
const MOST_BATTLEFIELDS: usize = 100;
const MOST_RESTARTS: usize = 4;

pub fn solve(battlefields: &Battlefields, units: [u32; 2]) -> Result<[Mix; 2], Error> {
    if units[0].max(units[1]) > MOST_UNITS || battlefields.count() > MOST_BATTLEFIELDS {
        return Err(Error::TooLarge(format!(
            "the limits for points are {MOST_UNITS} units and {MOST_BATTLEFIELDS} battlefields"
        )));
    }
    let game = Points { battlefields, units };
    let mut mixes = thread::scope(|scope| {
        // With equal budgets the two sides are one.
        let second = (units[0] != units[1]).then(|| scope.spawn(|| on_average::attack(&game, 1)));
        let first = on_average::attack(&game, 0);
        let second = second.map(|second| second.join().expect("the solver does not panic"));
        [first.clone(), second.unwrap_or(first)]
    });
    // Once is enough, unless rounding has led it astray.
    for _ in 0..MOST_RESTARTS {
        let [least, most] = value_range(battlefields, units, Objective::Points, &mixes);
        if most - least <= LARGEST_GAP / 2.0 {
            break;
        }
        mixes = oracle::solve(&game, mixes);
    }
    Ok(mixes)
}
