//! The `[rules]` and `[blotto]` tables.

use super::section::{Section, Setting};
use blotto::{HouseRules, Misfit, Ties};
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
    let house = read_house_rules(section, problems);
    // Values that were refused would make every margin seem to misfit.
    let are_values_known = values.is_some() || section.get("values").is_none();
    let values = values.unwrap_or(usual.values);
    let fitted = house.fitted(values.len()).map_err(|Misfit { key, cause, remedy }| {
        section.get(key).expect("only what was given can misfit").problem(cause).help(remedy)
    });
    blotto_match::MatchRules {
        house: are_values_known.then(|| problems.keep(fitted)).flatten().unwrap_or_default(),
        rule: None,
        values,
        units: units.map_or(usual.units, |units| units as u32),
        rounds: rounds.map_or(usual.rounds, |rounds| rounds as u32),
    }
}

fn read_house_rules(section: Section, problems: &mut Problems) -> HouseRules {
    if section.get("rule").is_some() {
        let given = ["ties", "margin", "streak"].into_iter().filter_map(|key| section.get(key));
        problems.extend(given.map(|setting| {
            setting
                .problem(format!("`{}` cannot be used with `rule`", setting.key))
                .help("the rule's plugin does all the scoring, so remove one of the two")
        }));
    }
    let choices = [Ties::Split, Ties::None].map(|ties| (ties.name(), ties));
    let streak = section.read("streak", problems, |streak| streak.number(limits::BATTLEFIELDS));
    HouseRules {
        ties: section.read("ties", problems, |ties| ties.one_of(&choices)).unwrap_or_default(),
        margin: section.read("margin", problems, margins).unwrap_or_default(),
        streak: streak.map(|streak| streak as u32),
    }
}

fn margins(setting: Setting) -> Result<Vec<u32>, Problem> {
    let margins = if setting.is_list() { setting.list()?.collect() } else { vec![setting] };
    if margins.is_empty() {
        return Err(setting
            .problem("`margin` is empty")
            .help("give one margin for all, or one for each"));
    }
    margins.into_iter().map(|margin| Ok(margin.number(limits::UNITS)? as u32)).collect()
}

fn battlefield_values(list: Setting) -> Result<Vec<u32>, Problem> {
    let values = list.list()?;
    limits::within("the number of battlefields", values.len() as i64, limits::BATTLEFIELDS)
        .map_err(|problem| problem.at(list.place()))?;
    values.map(|value| Ok(value.number(limits::BATTLEFIELD_VALUE)? as u32)).collect()
}
