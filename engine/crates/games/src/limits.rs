//! How large a game may be. `docs/config.md` lists the same numbers.

use crate::battle::effects::EffectSet;
use crate::battle::{Rules, Setup};
use crate::game::Game;
use notice::problem::Problem;
use notice::text::{counted, grouped};
use std::ops::RangeInclusive;

pub const BOARD_SIZE: RangeInclusive<i64> = 1..=2000;
pub const EFFECT: RangeInclusive<i64> = -10_000..=10_000;
pub const TYPES: usize = 100_000;
pub const TYPE_LENGTH: usize = 64;
pub const SEATS: RangeInclusive<i64> = 2..=10_000;
pub const TURNS: RangeInclusive<i64> = 1..=1_000_000_000;
pub const GARRISON: RangeInclusive<i64> = 0..=1_000_000;
pub const SKIRMISHES: RangeInclusive<i64> = 1..=1000;
pub const GAMES: RangeInclusive<i64> = 1..=1_000_000_000_000_000;
const SQUADS: u64 = 50_000_000;
pub const BATTLEFIELDS: RangeInclusive<i64> = 1..=1000;
pub const BATTLEFIELD_VALUE: RangeInclusive<i64> = 1..=1_000_000;
pub const UNITS: RangeInclusive<i64> = 1..=1_000_000_000;
pub const ROUNDS: RangeInclusive<i64> = 1..=1_000_000;

/// `number`, if it is in `range`. `what` starts the message if it is not.
pub fn within(what: &str, number: i64, range: RangeInclusive<i64>) -> Result<i64, Problem> {
    if range.contains(&number) { Ok(number) } else { Err(out_of_range(what, range)) }
}

pub fn out_of_range(what: &str, range: RangeInclusive<i64>) -> Problem {
    let (least, most) = (grouped(range.start()), grouped(range.end()));
    Problem::new(format!("{what} is out of range"))
        .help(format!("use a whole number from {least} to {most}"))
}

/// Whether a game that was not read from a config is within a config's limits.
pub fn check_game(game: &Game) -> Result<(), Problem> {
    let check = |what: &str, number: u64, range| {
        within(what, number.try_into().unwrap_or(i64::MAX), range).map(drop)
    };
    match game {
        Game::Battle(Setup { terrain, rules, effects }) => {
            effects
                .iter()
                .try_for_each(|set| EffectSet::check_names(&set.names))
                .map_err(|flaw| Problem::new(format!("the effects plugin {flaw}")))?;
            check("garrison", rules.garrison.into(), GARRISON)?;
            check("skirmishes", rules.skirmishes.into(), SKIRMISHES)?;
            check("the layout's size", terrain.size.into(), BOARD_SIZE)?;
            terrain
                .types
                .iter()
                .try_for_each(|&(_, value)| within("a type's value", value, EFFECT).map(drop))?;
            check("max_strength", rules.max_strength.into(), 1..=Rules::STRONGEST.into())?;
            check("max_turns", rules.max_turns, TURNS)
        }
        Game::Blotto(rules) => {
            check("the number of battlefields", rules.values.len() as u64, BATTLEFIELDS)?;
            rules.values.iter().try_for_each(|&value| {
                check("a battlefield's value", value.into(), BATTLEFIELD_VALUE)
            })?;
            let house = rules.house.clone().fitted(rules.values.len());
            let house = house.map_err(|misfit| Problem::new(misfit.cause))?;
            if rules.rule.is_some() && !house.are_the_handouts() {
                return Err(Problem::new("it has both a rule plugin and house rules"));
            }
            check("units", rules.units.into(), UNITS)?;
            check("rounds", rules.rounds.into(), ROUNDS)
        }
    }
}

/// Whether `game` can be played with this many seats.
pub fn check_seats(game: &Game, seats: usize) -> Result<(), Problem> {
    match game {
        Game::Battle(setup) => check_armies(setup, seats),
        Game::Blotto(_) if seats == 2 => Ok(()),
        Game::Blotto(_) => {
            Err(Problem::new(format!("a Blotto match is between 2 bots, not {seats}"))
                .help("name two, or play every pair with `engine tournament`"))
        }
    }
}

fn check_armies(setup: &Setup, seats: usize) -> Result<(), Problem> {
    if !SEATS.contains(&(seats as i64)) {
        let cause = format!("a game cannot be played by {}", counted(seats, "army"));
        return Err(Problem::new(cause)
            .help(format!("name from 2 to {}; a name may repeat", grouped(SEATS.end()))));
    }
    let cells = setup.terrain.cells.len();
    if seats > cells {
        let cause = format!(
            "{} do not fit on a board of {}",
            counted(seats, "army"),
            counted(cells, "cell")
        );
        return Err(Problem::new(cause).help("use fewer armies or a larger layout"));
    }
    let squads = setup.extent(seats).squads;
    if squads > SQUADS {
        let cause = format!(
            "this game could raise {} squads, and the limit is {}",
            grouped(squads),
            grouped(SQUADS)
        );
        return Err(Problem::new(cause).help(
            "lower the map's values, or set a lower `max_turns` or `garrison` under [rules]",
        ));
    }
    Ok(())
}
