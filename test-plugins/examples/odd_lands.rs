//! Effects with one flaw that a short game would miss, which `FLAW` names.

use army_api::{Effect, EffectFn, Effects, Squad};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub struct OddLands;

static CALLS: AtomicU32 = AtomicU32::new(0);

fn starves(starves: u32) -> Effect {
    Effect { starves, ..Effect::default() }
}

fn recruits(man: u32, squads: u32) -> Effect {
    Effect { recruits: vec![Squad { man, elf: 0, dwarf: 0 }; squads as usize], ..Effect::default() }
}

impl Effects for OddLands {
    fn functions() -> Vec<(&'static str, EffectFn)> {
        let function: EffectFn = match std::env::var("FLAW").unwrap_or_default().as_str() {
            "capital" => return vec![("Odd", |_, _| starves(0))],
            "twins" => return vec![("odd", |_, _| starves(0)), ("odd", |_, _| starves(1))],
            "late" => |visit, _| starves((visit.turn / 5000) as u32),
            "worn" => |visit, _| starves((visit.visits / 5000) as u32),
            "unlucky" => |_, dice| starves(if dice.below(500) == 0 { 101 } else { 0 }),
            "weak-rules" => |_, _| recruits(2, 1),
            "strong-rules" => |visit, _| recruits(1, visit.max_strength),
            "global" => |_, _| starves(CALLS.fetch_add(1, Relaxed) % 2),
            "process" => |_, _| Effect {
                starves: std::process::id() % 100,
                ..recruits(1, std::process::id() / 100 % 100)
            },
            _ => return Vec::new(),
        };
        vec![("odd", function)]
    }
}

army_api::export! { effects: OddLands }
