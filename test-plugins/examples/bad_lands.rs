//! One effect for each way to break the rules.

use army_api::{Becomes, Effect, EffectFn, Effects, Squad};

pub struct BadLands;

fn recruits(man: u32, squads: usize) -> Effect {
    Effect { recruits: vec![Squad { man, elf: 0, dwarf: 0 }; squads], ..Effect::default() }
}

impl Effects for BadLands {
    fn functions() -> Vec<(&'static str, EffectFn)> {
        vec![
            ("horde", |_, _| recruits(1, 101)),
            ("giant", |visit, _| recruits(visit.max_strength + 1, 1)),
            ("endless", |_, _| recruits(1, 100)),
            ("famine", |_, _| Effect { starves: 101, ..Effect::default() }),
            ("eden", |_, _| Effect { becomes: Becomes::Value(101), ..Effect::default() }),
            ("portal", |_, _| Effect { becomes: Becomes::Effect("mars"), ..Effect::default() }),
            ("trap", |_, _| panic!("sprung")),
            ("pit", |_, _| std::process::abort()),
            ("maze", |_, _| {
                loop {
                    std::hint::spin_loop();
                }
            }),
        ]
    }
}

army_api::export! { effects: BadLands }
