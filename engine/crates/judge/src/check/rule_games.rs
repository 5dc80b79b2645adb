//! The seeded games that test a rule. The worker's referee judges each, as it does in a contest.

use super::cases::{CheckPlan, case, in_lumps, script};
use games::chance::{Chance, SeededChance};
use host::script::{Call, Script, Subject};

const GAMES: usize = 500;
/// A prime, so that state which goes round in a short cycle is out of step the second time.
const REPEATED: usize = 53;

pub fn plan() -> CheckPlan {
    let chance = &mut SeededChance::new(1);
    let usual = || Vec::from_iter(1..=10);
    let close = (0..GAMES).map(|game| {
        let first = in_lumps(chance, 10, 100);
        let mut second = first.clone();
        for _ in 0..game % 5 {
            let [from, to] = [(); 2].map(|()| chance.below(10) as usize);
            let moved = second[from].min(1);
            second[from] -= moved;
            second[to] += moved;
        }
        [first, second]
    });
    let close = games(usual(), close);
    let all_in = |at: usize| Vec::from_iter((0..10).map(|other| 100 * u32::from(other == at)));
    let empty = games(usual(), (0..100).map(|pair| [pair / 10, pair % 10].map(all_in)));
    let mut at_random = |values: Vec<u32>, units: u32, count: usize| {
        let battlefields = values.len();
        games(values, (0..count).map(|_| [(); 2].map(|()| in_lumps(chance, battlefields, units))))
    };
    let cases = vec![
        case(
            "usual rules",
            "finite and fair with values 1 to 10 and 100 units",
            [at_random(usual(), 100, 4 * GAMES)],
        ),
        case("close games", "fair between allocations that are alike or the same", [close]),
        case("empty battlefields", "finite where neither side has a unit", [empty]),
        case(
            "other sizes",
            "finite and fair with 1, 3 and 40 battlefields",
            [(vec![3], 5), (vec![1000, 1, 37], 2), (Vec::from_iter(1..=40), 333)]
                .map(|(values, units)| at_random(values, units, GAMES / 5)),
        ),
    ];
    CheckPlan { cases, repeated: at_random(usual(), 100, REPEATED), together: Vec::new() }
}

fn games(values: Vec<u32>, pairs: impl Iterator<Item = [Vec<u32>; 2]>) -> Script {
    script(Subject::Rule { values }, pairs.map(Call::Points))
}
