//! Runs a script in a worker, and compares the answers with a model's.

use super::model::Model;
use crate::lineup::Plugin;
use crate::seating::Seating;
use games::game::Limits;
use host::script::{Call, Script, Subject, Value};
use host::{Isolation, Message, Task};
use notice::text::shorten;
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub plugin: &'a Plugin,
    pub timeout: f64,
}

pub struct Trial {
    /// Each with its cost. A fault cuts them short.
    pub answers: Vec<(Value, u64)>,
    pub failure: Option<Failure>,
}

pub struct Failure {
    /// How many steps it takes to get there.
    pub steps: usize,
    pub sentence: String,
    /// What came back, if anything did.
    pub returned: Option<Value>,
    pub is_timeout: bool,
}

impl Examiner<'_> {
    pub fn run(&self, script: &Script) -> anyhow::Result<Trial> {
        let limits = Limits::USUAL.with_timeout(Some(self.timeout));
        let seating = Seating::new([&self.plugin.library], [None; 2])?;
        let task = Task::Perform(Cow::Borrowed(script));
        let (mut answers, mut panic) = (Vec::new(), None);
        let ended = seating.run(task, limits, Isolation::Worker, &mut |message| {
            match message {
                Message::Answer(value, cost) => answers.push((value, cost)),
                Message::Fault(fault) => panic = Some(*fault),

                _ => {}
            }
            Ok(())
        })?;
        let stopped = panic.as_ref().or(ended.fault()).map(|fault| Failure {
            steps: script.steps.len().min(answers.len() + 1),
            sentence: format!("it {}", fault.message),
            returned: None,
            is_timeout: fault.is_timeout,
        });
        Ok(Trial { failure: first_wrong_answer(script, &answers).or(stopped), answers })
    }
}

fn first_wrong_answer(script: &Script, answers: &[(Value, u64)]) -> Option<Failure> {
    let mut model = Model::new(&script.subject);
    script.steps.iter().zip(answers).zip(1..).find_map(|((step, (value, _)), steps)| {
        let sentence = match (&script.subject, value) {
            (Subject::Bot { rules, .. }, Value::Allocation(allocation)) => {
                format!("it {}", rules.check(allocation).err()?)
            }
            (Subject::Effects { names, max_strength }, Value::Cast(cast)) => {
                let Call::Cast(function, _) = &step.call else { return None };
                let sentence = format!("it {}", cast.check(function, names, *max_strength).err()?);
                return Some(Failure { steps, sentence, returned: None, is_timeout: false });
            }
            _ => {
                let expected = model.answer(step).filter(|expected| expected != value)?;
                let [returned, expected] = [value, &expected].map(literal);
                format!("{} returned {returned}, but {expected} was expected", method(&step.call))
            }
        };
        Some(Failure { steps, sentence, returned: Some(value.clone()), is_timeout: false })
    })
}

pub fn method(call: &Call) -> &'static str {
    match call {
        Call::Insert(_) => "insert",
        Call::RemoveMax => "remove_max",
        Call::IsEmpty => "is_empty",
        Call::Put(..) => "put",
        Call::Get(_) => "get",
        Call::Replace(..) => "the layout's replace",
        Call::Look(_) => "the layout's get",
        Call::Round(_) => "allocate",
        Call::Cast(..) => "the function",
        Call::Points(_) => "points",
        Call::Weigh => "the audit",
    }
}

/// A value as Rust would write it.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Squad([man, elf, dwarf]) => {
            format!("Squad {{ man: {man}, elf: {elf}, dwarf: {dwarf} }}")
        }
        Value::Bool(answer) => answer.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::Text(text) => format!("{text:?}"),
        Value::Allocation(allocation) => shorten(&format!("{allocation:?}"), 200),
        Value::Nothing | Value::Cast(_) | Value::Points(_) | Value::Weight(_) => "()".to_owned(),
    }
}
