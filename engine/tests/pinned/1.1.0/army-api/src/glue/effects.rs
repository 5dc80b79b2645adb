//! The table of calls for effects. Its `unsafe fn`s have the contract that `calls` gives.

use super::calls::{call, create, release};
use crate::abi::{Cast, EffectsCalls, EffectsParamsRef, Instance, Reply};
use crate::{Becomes, Dice, EffectFn, Effects, Visit};
use abi_stable::std_types::{ROption, RStr};

struct Functions {
    named: Vec<(&'static str, EffectFn)>,
    max_strength: u32,
    /// The latest, which the engine borrows.
    recruits: Vec<[u32; 3]>,
}

pub(super) fn calls<E: Effects>() -> EffectsCalls {
    extern "C" fn new<E: Effects>(params: EffectsParamsRef) -> Reply<Instance> {
        let max_strength = params.max_strength();
        create(|_| Functions { named: E::functions(), max_strength, recruits: Vec::new() })
    }
    EffectsCalls { create: new::<E>, release: release::<Functions>, name, cast }
}

unsafe extern "C" fn name(effects: Instance, index: u32) -> Reply<ROption<RStr<'static>>> {
    let name = |all: &mut Functions| all.named.get(index as usize).map(|it| it.0.into()).into();
    // SAFETY: the caller keeps the contract.
    unsafe { call(effects, name) }
}

unsafe extern "C" fn cast(
    effects: Instance,
    name: RStr<'_>,
    turn: u64,
    visits: u64,
    seed: u64,
) -> Reply<Cast> {
    let cast = |all: &'static mut Functions| {
        let named = all.named.iter().find(|named| named.0 == name.as_str());
        let function = named.expect("`functions` gives the same names every time").1;
        let effect = function(&Visit::new(turn, visits, all.max_strength), &mut Dice::new(seed));
        all.recruits = effect.recruits.iter().map(|it| [it.man, it.elf, it.dwarf]).collect();
        let (value, function) = match effect.becomes {
            Becomes::Same => (None, None),
            Becomes::Value(value) => (Some(value), None),
            Becomes::Effect(name) => (None, Some(name.into())),
        };
        let recruits = all.recruits.as_slice().into();
        Cast { recruits, starves: effect.starves, value: value.into(), function: function.into() }
    };
    // SAFETY: the caller keeps the contract.
    unsafe { call(effects, cast) }
}
