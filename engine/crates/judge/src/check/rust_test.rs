//! A failing script as a Rust test. It names the author's types by the aliases of `export!`.

use super::model::Model;
use super::trial::{Failure, literal};
use host::script::{Call, FIRST_LAND, Script, Step, Subject, Value};

pub fn write(check: &str, script: &Script, failure: &Failure) -> String {
    let (role, imports) = match script.subject {
        Subject::Army => ("army", "Army, Meter, Squad"),
        Subject::Board { .. } => ("board", "Board, Layout, Map, Meter, Point"),
        Subject::Bot { .. } => ("bot", "BlottoBot, BlottoRules"),
    };
    let mut lines =
        vec!["#[allow(unused_imports)]".to_owned(), format!("use army_api::{{{imports}}};")];
    let (mut model, mut made) = (Model::new(&script.subject), [false; 2]);
    for step in &script.steps {
        let name = [role, "other"][step.instance];
        if !std::mem::replace(&mut made[step.instance], true) {
            lines.extend(make(name, script));
        }
        lines.extend(statements(name, step, &script.subject, model.answer(step)));
    }
    if let (Some(last), Some(returned)) = (lines.last_mut(), &failure.returned) {
        *last += &format!(" // came back: {}", literal(returned));
    }
    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    format!("#[test]\nfn check_{role}_{}() {{\n{body}}}", check.replace(' ', "_"))
}

fn make(name: &str, script: &Script) -> Vec<String> {
    match &script.subject {
        Subject::Army => {
            vec![format!("let mut {name} = <ExportedArmy as Army>::new(&Meter::new());")]
        }
        Subject::Bot { rules, seed } => vec![
            format!(
                "let rules = BlottoRules::new(vec!{:?}, {}, {});",
                rules.values, rules.units, rules.rounds
            ),
            format!("let mut {name} = <ExportedBot as BlottoBot>::new(&rules, {seed});"),
        ],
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
        (Call::Round(_) | Call::Weigh, _) => return Vec::new(),
    };
    vec![expected.map_or(format!("{call};"), |expected| {
        format!("assert_eq!({call}, {});", literal(&expected))
    })]
}
