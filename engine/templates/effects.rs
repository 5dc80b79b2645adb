//! Types of land that are functions. These have the names that `configs/effects.toml` uses, so name
//! this plugin there as its `effects`, and they play already.

#![forbid(unsafe_code)]

use army_api::{Becomes, Dice, Effect, EffectFn, Effects, Squad, Strength, Visit};

pub struct MyLands;

impl Effects for MyLands {
    fn functions() -> Vec<(&'static str, EffectFn)> {
        vec![("wood", wood), ("mine", mine), ("camp", camp), ("plague", plague)]
    }
}

/// An elf for each of the first three visitors. Land must wear out, or a game may never end.
fn wood(visit: &Visit, dice: &mut Dice) -> Effect {
    let elf = 1 + dice.below(visit.max_strength as usize) as Strength;
    let becomes = if visit.visits < 2 { Becomes::Same } else { Becomes::Value(0) };
    Effect { recruits: vec![Squad { man: 0, elf, dwarf: 0 }], starves: 0, becomes }
}

/// One dwarf of the greatest strength, and then ordinary land.
fn mine(visit: &Visit, _dice: &mut Dice) -> Effect {
    let squad = Squad { man: 0, elf: 0, dwarf: visit.max_strength };
    Effect { recruits: vec![squad], starves: 0, becomes: Becomes::Value(3) }
}

/// Five weak men, who leave the plague behind.
fn camp(_visit: &Visit, _dice: &mut Dice) -> Effect {
    let recruits = vec![Squad { man: 1, elf: 0, dwarf: 0 }; 5];
    Effect { recruits, starves: 0, becomes: Becomes::Effect("plague") }
}

/// Each visitor loses its best squad.
fn plague(_visit: &Visit, _dice: &mut Dice) -> Effect {
    Effect { starves: 1, ..Effect::default() }
}

army_api::export! { effects: MyLands }

#[test]
fn a_wood_is_felled_by_its_third_visitor() {
    let after = |visits| wood(&Visit::new(1, visits, 5), &mut Dice::new(0)).becomes;
    assert_eq!([after(1), after(2)], [Becomes::Same, Becomes::Value(0)]);
}
