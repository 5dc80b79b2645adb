//! A failing script as a Rust test. It names the author's types by the aliases of `export!`.

use super::model::Model;
use super::trial::{Failure, literal};
use games::battle::effects::{Cast, Visit};
use games::blotto_match::MatchRules;
use games::rule::MOST_POINTS;
use host::script::{Call, FIRST_LAND, Script, Step, Subject, Value};
use std::mem::discriminant;

/// A run of this many calls to one method is written as a loop.
const LOOP: usize = 8;
const MOST_LINES: usize = 80;
const MOST_BYTES: usize = 100_000;

/// `None` if it would be too long to read.
pub fn write(check: &str, script: &Script, failure: &Failure) -> Option<String> {
    let (role, imports) = match script.subject {
        Subject::Army => ("army", "Army, Meter, Squad"),
        Subject::Board { .. } => ("board", "Board, Layout, Map, Meter, Point"),
        Subject::Bot { .. } => ("bot", "BlottoBot, BlottoRules"),
        Subject::Effects { .. } => ("effects", "Becomes, Dice, Effects, Visit"),
        Subject::Rule { .. } => ("rule", "Rule"),
    };
    let mut lines =
        vec!["#[allow(unused_imports)]".to_owned(), format!("use army_api::{{{imports}}};")];
    let (mut model, mut made) = (Model::new(&script.subject), [false; 2]);
    // The last call stands alone, since it is the one that fails.
    let (lead, last) = script.steps.split_at(script.steps.len() - 1);
    let is_alike = |a: &Step, b: &Step| {
        (a.instance, discriminant(&a.call)) == (b.instance, discriminant(&b.call))
    };
    for run in lead.chunk_by(is_alike).chain([last]) {
        let name = [role, "other"][run[0].instance];
        if !std::mem::replace(&mut made[run[0].instance], true) {
            lines.extend(make(name, script));
        }
        let answered: Vec<_> = run.iter().map(|step| (step, model.answer(step))).collect();
        lines.extend(as_a_loop(name, &answered).unwrap_or_else(|| {
            let each = answered
                .into_iter()
                .map(|(step, answer)| statements(name, step, &script.subject, answer));
            each.flatten().collect()
        }));
    }
    if let (Some(last), Some(returned)) = (lines.last_mut(), &failure.returned) {
        *last += &format!(" // came back: {}", literal(returned));
    }
    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    let check = check.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let is_short = lines.len() <= MOST_LINES && body.len() <= MOST_BYTES;
    is_short.then(|| format!("#[test]\nfn check_{role}_{check}() {{\n{body}}}"))
}

fn as_a_loop(name: &str, run: &[(&Step, Option<Value>)]) -> Option<Vec<String>> {
    let item = |(step, answer): &(&Step, Option<Value>)| match (&step.call, answer) {
        (Call::Insert(squad), _) | (Call::RemoveMax, Some(Value::Squad(squad))) => {
            Some(format!("{squad:?}").replace(' ', ""))
        }
        (Call::Put(key, value), _) => Some(format!("({key:?},{value})")),
        (Call::Get(key), Some(Value::Number(value))) => Some(format!("({key:?},{value:?})")),
        _ => None,
    };
    let items: Vec<String> =
        run.iter().map(item).collect::<Option<_>>().filter(|_| run.len() >= LOOP)?;
    let (pattern, body) = match run[0].0.call {
        Call::Insert(_) => {
            ("[man, elf, dwarf]", format!("{name}.insert(Squad {{ man, elf, dwarf }})"))
        }
        Call::RemoveMax => (
            "[man, elf, dwarf]",
            format!("assert_eq!({name}.remove_max(), Squad {{ man, elf, dwarf }})"),
        ),
        Call::Put(..) => ("(key, value)", format!("{name}.map().put(key, value)")),
        _ => ("(key, value)", format!("assert_eq!({name}.map().get(key), value)")),
    };
    let is_one = items.iter().all(|item| *item == items[0]);
    let list = if is_one { format!("{}; {}", items[0], items.len()) } else { items.join(", ") };
    Some(vec![format!("for {pattern} in [{list}] {{"), format!("    {body};"), "}".to_owned()])
}

fn make(name: &str, script: &Script) -> Vec<String> {
    match &script.subject {
        Subject::Army => {
            vec![format!("let mut {name} = <ExportedArmy as Army>::new(&Meter::new());")]
        }
        Subject::Effects { .. } => {
            vec![format!("let {name} = <ExportedEffects as Effects>::functions();")]
        }
        Subject::Rule { values } => vec![format!(
            "let {name} = |first: &[u32], second: &[u32]| <ExportedRule as Rule>::points(&{values:?}, first, second);"
        )],
        Subject::Bot { rules, seed } => {
            let mut lines = blotto_rules(rules);
            lines
                .push(format!("let mut {name} = <ExportedBot as BlottoBot>::new(&rules, {seed});"));
            lines
        }
        Subject::Board { size } => {
            let fill = format!(
                "{name}.layout().replace(Point {{ row: cell / {size}, column: cell % {size} }}, {FIRST_LAND:?});"
            );
            let uses_layout = script
                .steps
                .iter()
                .any(|step| matches!(step.call, Call::Look(_) | Call::Replace(..)));
            let mut lines = vec![format!(
                "let mut {name} = <ExportedBoard as Board>::new({size}, &Meter::new());"
            )];
            if uses_layout || script.steps.len() == 1 {
                lines.extend([
                    format!("for cell in 0..{} {{", size * size),
                    format!("    {fill}"),
                    "}".to_owned(),
                ]);
            }
            lines
        }
    }
}

fn blotto_rules(MatchRules { values, units, rounds, house, .. }: &MatchRules) -> Vec<String> {
    let usual = format!("BlottoRules::new(vec!{values:?}, {units}, {rounds})");
    if house.are_the_handouts() {
        return vec![format!("let rules = {usual};")];
    }
    vec![
        format!("let mut rules = {usual};"),
        format!("rules.margins = vec!{:?};", house.margins(values.len())),
        format!("rules.splits_ties = {};", house.ties.are_split()),
        format!("rules.streak = {:?};", house.streak),
    ]
}

fn statements(name: &str, step: &Step, subject: &Subject, expected: Option<Value>) -> Vec<String> {
    let point = |[row, column]: &[i64; 2]| format!("Point {{ row: {row}, column: {column} }}");
    let call = match (&step.call, subject) {
        (Call::Insert(squad), _) => format!("{name}.insert({})", literal(&Value::Squad(*squad))),
        (Call::RemoveMax, _) => format!("{name}.remove_max()"),
        (Call::IsEmpty, _) => format!("{name}.is_empty()"),
        (Call::Put(key, value), _) => format!("{name}.map().put({key:?}, {value})"),
        (Call::Get(key), _) => format!("{name}.map().get({key:?})"),
        (Call::Replace(at, land), _) => format!("{name}.layout().replace({}, {land:?})", point(at)),
        (Call::Look(at), _) => format!("{name}.layout().get({})", point(at)),
        (Call::Round(theirs), Subject::Bot { rules, .. }) => {
            return vec![
                format!("let mine = {name}.allocate();"),
                format!(
                    "assert_eq!((mine.len(), mine.iter().sum::<u32>()), ({}, {}));",
                    rules.values.len(),
                    rules.units
                ),
                format!("{name}.observe(&mine, &{theirs:?});"),
            ];
        }
        (Call::Cast(function, visit), &Subject::Effects { max_strength, .. }) => {
            return visit_within_limits(name, function, *visit, max_strength);
        }
        (Call::Points([first, second]), _) => {
            return vec![
                format!("let (first, second) = ({first:?}, {second:?});"),
                format!("let (points, swapped) = ({name}(&first, &second), {name}(&second, &first));"),
                "for side in 0..2 {".to_owned(),
                format!("    assert!(points[side].abs() <= {MOST_POINTS:e}, \"{{points:?}}\");"),
                "    assert!((points[side] - swapped[1 - side]).abs() < 1e-11, \"{points:?} {swapped:?}\");".to_owned(),
                "}".to_owned(),
            ];
        }
        (Call::Round(_) | Call::Cast(..) | Call::Weigh | Call::ReadCounters, _) => {
            return Vec::new();
        }
    };
    vec![expected.map_or(format!("{call};"), |expected| {
        format!("assert_eq!({call}, {});", literal(&expected))
    })]
}

fn visit_within_limits(name: &str, function: &str, visit: Visit, max_strength: u32) -> Vec<String> {
    let Visit { turn, visits, dice_seed } = visit;
    let (most, values) = (Cast::MOST_SQUADS, Cast::VALUES);
    vec![
        format!("let function = {name}.iter().find(|it| it.0 == {function:?}).unwrap().1;"),
        format!("let visit = Visit::new({turn}, {visits}, {max_strength}); // turn, visits, max_strength"),
        format!("let effect = function(&visit, &mut Dice::new({dice_seed}));"),
        format!("assert!(effect.recruits.len() <= {most});"),
        format!("assert!(effect.starves <= {most});"),
        "assert!(effect.recruits.iter().all(|it| it.man.max(it.elf).max(it.dwarf) <= visit.max_strength));".to_owned(),
        "match effect.becomes {".to_owned(),
        format!("    Becomes::Value(value) => assert!(({values:?}).contains(&value)),"),
        format!("    Becomes::Effect(name) => assert!({name}.iter().any(|it| it.0 == name)),"),
        "    _ => {}".to_owned(),
        "}".to_owned(),
    ]
}
