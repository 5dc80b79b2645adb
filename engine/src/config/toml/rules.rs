//! The `[rules]` and `[blotto]` tables.

use super::section::{Section, Setting};
use games::battle::{Advantage, Neighbourhood, Rules};
use games::{blotto_match, limits};
use notice::problem::{Problem, Problems};

pub fn read_rules(section: Section, problems: &mut Problems) -> Rules {
    let usual = Rules::default();
    let neighbourhoods = [("8", Neighbourhood::Eight), ("4", Neighbourhood::Four)];
    let advantages = [
        ("lab", Advantage::Lab),
        ("deploy-retreat", Advantage::DeployRetreat),
        ("average", Advantage::Average),
    ];
    let strengths = 1..=Rules::STRONGEST.into();
    let neighbours = section.read("neighbours", problems, |value| value.one_of(&neighbourhoods));
    let advantage = section.read("advantage", problems, |value| value.one_of(&advantages));
    let max_strength = section.read("max_strength", problems, |value| value.number(strengths));
    let max_turns = section.read("max_turns", problems, |value| value.number(limits::TURNS));
    let garrison = section.read("garrison", problems, |value| value.number(limits::GARRISON));
    let skirmishes = section.read("skirmishes", problems, |value| value.number(limits::SKIRMISHES));
    Rules {
        neighbours: neighbours.unwrap_or(usual.neighbours),
        advantage: advantage.unwrap_or(usual.advantage),
        max_strength: max_strength.map_or(usual.max_strength, |strength| strength as u32),
        max_turns: max_turns.map_or(usual.max_turns, |turns| turns as u64),
        garrison: garrison.map_or(usual.garrison, |squads| squads as u32),
        skirmishes: skirmishes.map_or(usual.skirmishes, |battles| battles as u32),
    }
}

pub fn read_blotto(section: Section, problems: &mut Problems) -> blotto_match::MatchRules {
    let usual = blotto_match::MatchRules::default();
    let values = section.read("values", problems, battlefield_values);
    let units = section.read("units", problems, |units| units.number(limits::UNITS));
    let rounds = section.read("rounds", problems, |rounds| rounds.number(limits::ROUNDS));
    blotto_match::MatchRules {
        values: values.unwrap_or(usual.values),
        units: units.map_or(usual.units, |units| units as u32),
        rounds: rounds.map_or(usual.rounds, |rounds| rounds as u32),
    }
}

fn battlefield_values(list: Setting) -> Result<Vec<u32>, Problem> {
    let values = list.list()?;
    limits::within("the number of battlefields", values.len() as i64, limits::BATTLEFIELDS)
        .map_err(|problem| problem.at(list.place()))?;
    values.map(|value| Ok(value.number(limits::BATTLEFIELD_VALUE)? as u32)).collect()
}
