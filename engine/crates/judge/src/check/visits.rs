//! The seeded visits that test an effects plugin's functions.

use super::finding::{Finding, Status};
use games::battle::effects::{Becomes, EffectSet, Visit};
use games::battle::{Rules, Setup};
use games::chance::nth_seed;
use host::script::{Call, Script, Step, Subject, Value};
use notice::text::{counted, grouped, shorten};

const TURNS: [u64; 6] = [1, 2, 10, 100, 1000, 1_000_000];
const VISITS: [u64; 8] = [0, 1, 2, 5, 9, 99, 999, 999_999];
const DICE: usize = 30;
const LIFETIME: u64 = 1000;
/// A prime, so that state which goes round in a short cycle is out of step the second time.
const REPEATED: u64 = 53;

pub const IDLE: &str = "on the visits that were tried, no sound function recruits, starves or leaves land of any value\nhelp: make a visit change the army";

/// Whether no army would notice any of them.
pub fn are_idle(answers: &[(Value, u64)]) -> bool {
    answers.iter().all(|(answer, _)| {
        let Value::Cast(cast) = answer else { return true };
        cast.recruits.iter().flatten().all(|&it| it == 0)
            && cast.starves == 0
            && matches!(cast.becomes, Becomes::Function(_) | Becomes::Value(0))
    })
}

pub fn judge_names(names: &[String]) -> Finding {
    match EffectSet::check_names(names) {
        Ok(()) => (Status::Pass, shorten(&names.join(", "), 200)),
        Err(flaw) => (Status::Fail, format!("it {flaw}\nhelp: mend its `functions`")),
    }
}

/// Those that can be tried, whatever is wrong with the rest.
pub fn well_named(names: &[String]) -> impl Iterator<Item = &String> {
    let distinct = names.chunk_by(|a, b| a == b).map(|alike| &alike[..1]);
    let tried = distinct.filter(|_| names.len() <= EffectSet::MOST_NAMES);
    tried.filter(|one| EffectSet::check_names(one).is_ok()).flatten()
}

/// One cell, visited on every turn under the usual rules.
pub fn lifetime(names: &[String], function: &str) -> Script {
    let visits = (0..LIFETIME).map(|visits| (function, visits + 1, visits));
    script(names, Rules::default().max_strength, visits)
}

/// Early and late, fresh and worn, with the weakest rules and the strongest.
pub fn extremes(names: &[String], function: &str) -> [Script; 2] {
    let pairs = TURNS.into_iter().flat_map(|turn| VISITS.map(|visits| (function, turn, visits)));
    // A cell has at most one visit a turn.
    let possible = pairs.filter(|(_, turn, visits)| visits < turn);
    [1, Rules::STRONGEST]
        .map(|strongest| script(names, strongest, possible.clone().flat_map(|visit| [visit; DICE])))
}

pub fn to_every_function(names: &[String]) -> Script {
    let visits = names
        .iter()
        .flat_map(|name| (0..REPEATED).map(move |index| (name.as_str(), index + 1, index % 8)));
    script(names, Rules::STRONGEST, visits)
}

/// Each visit is a function, a turn and the visits so far.
fn script<'a>(
    names: &[String],
    max_strength: u32,
    visits: impl Iterator<Item = (&'a str, u64, u64)>,
) -> Script {
    let steps = visits.zip(0..).map(|((function, turn, visits), index)| {
        let visit = Visit { turn, visits, dice_seed: nth_seed(max_strength.into(), index) };
        Step { instance: 0, call: Call::Cast(function.to_owned(), visit) }
    });
    let subject = Subject::Effects { names: names.to_vec(), max_strength };
    Script::new(subject, steps.collect())
}

/// From the legal answers to [`lifetime`]. A short game may never reach the limit, so it only warns.
pub fn judge_lifetime(function: &str, answers: &[(Value, u64)]) -> Finding {
    let (most, mut raised) = (Setup::most_squads_from(1), 0);
    for ((answer, _), visits) in answers.iter().zip(1u64..) {
        let Value::Cast(cast) = answer else { break };
        raised += cast.squads_raised();
        if raised > most {
            let doubt = format!(
                "one cell raised over {} squads in {}, which can void a game\n\
                 help: let it wear out, or recruit fewer",
                grouped(most),
                counted(visits, "visit")
            );
            return (Status::Warn, doubt);
        }
        if !matches!(&cast.becomes, Becomes::Function(name) if name == function) {
            break;
        }
    }
    (Status::Pass, "within the limits on every visit".to_owned())
}
