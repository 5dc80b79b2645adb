//! `WildLands`: four kinds of land that are functions. Each wears out in the end, so a game ends too.

#![forbid(unsafe_code)]

use army_api::{Becomes, Dice, Effect, EffectFn, Effects, Squad, Strength, Visit};

pub struct WildLands;

impl Effects for WildLands {
    fn functions() -> Vec<(&'static str, EffectFn)> {
        vec![("wood", wood), ("mine", mine), ("camp", camp), ("plague", plague)]
    }
}

/// Elves alone, and fewer each time, until the last tree is felled.
fn wood(visit: &Visit, dice: &mut Dice) -> Effect {
    let elves = 8u64.saturating_sub(visit.visits);
    let recruits = (0..elves).map(|_| Squad { man: 0, elf: roll(visit, dice), dwarf: 0 });
    let becomes = if elves > 1 { Becomes::Same } else { Becomes::Value(0) };
    Effect { recruits: recruits.collect(), starves: 0, becomes }
}

/// Dwarves alone, stronger the deeper it is dug, and ever more likely to cave in.
fn mine(visit: &Visit, dice: &mut Dice) -> Effect {
    let depth = visit.visits.min(10) as u32;
    if dice.below(10) < depth as usize {
        return Effect { recruits: Vec::new(), starves: depth, becomes: Becomes::Value(-1) };
    }
    let dwarf = visit.max_strength.min(2 + depth);
    Effect { recruits: vec![Squad { man: 0, elf: 0, dwarf }; 5], ..Effect::default() }
}

/// Mercenaries of every kind and quality. Sooner or later, they bring the plague.
fn camp(visit: &Visit, dice: &mut Dice) -> Effect {
    let mut squad =
        || Squad { man: roll(visit, dice), elf: roll(visit, dice), dwarf: roll(visit, dice) };
    let recruits = vec![squad(), squad(), squad()];
    let becomes = if dice.below(6) == 0 { Becomes::Effect("plague") } else { Becomes::Same };
    Effect { recruits, starves: 0, becomes }
}

/// Deadlier as the war drags on. When it burns out, the fallow land is rich.
fn plague(visit: &Visit, dice: &mut Dice) -> Effect {
    let starves = 1 + (visit.turn / 20).min(9) as u32;
    let becomes = if dice.below(4) == 0 { Becomes::Value(6) } else { Becomes::Same };
    Effect { recruits: Vec::new(), starves, becomes }
}

fn roll(visit: &Visit, dice: &mut Dice) -> Strength {
    1 + dice.below(visit.max_strength as usize) as Strength
}

army_api::export! { effects: WildLands }

#[test]
fn a_wood_gives_elves_until_it_is_felled() {
    let visit = |visits| wood(&Visit::new(1, visits, 1), &mut Dice::new(0));
    assert_eq!(visit(0).recruits, [Squad { man: 0, elf: 1, dwarf: 0 }; 8]);
    assert_eq!([visit(6).becomes, visit(7).becomes], [Becomes::Same, Becomes::Value(0)]);
}
