//! Scripts of an army or a board with their right answers, for runs that need no call's own cost.

use super::model::Model;
use super::trial::{Failure, ScriptRunner, first_wrong_answer};
use host::script::{Script, Value};
use host::{Message, PackedScript, Task, Transcript};
use std::borrow::Cow;

pub struct AnswerKey {
    pub scripts: Vec<PackedScript>,
    right: Vec<Transcript>,
}

impl AnswerKey {
    pub fn of(scripts: impl IntoIterator<Item = Script>) -> Self {
        let answered = |script: Script| {
            let (mut model, mut right) = (Model::new(&script.subject), Transcript::default());
            for step in &script.steps {
                right.push(&model.answer(step).unwrap_or(Value::Nothing), 0);
            }
            (PackedScript::of(&script), right)
        };
        let (scripts, right) = scripts.into_iter().map(answered).unzip();
        Self { scripts, right }
    }

    /// Runs them all in one worker, which only a sealed plugin starts each afresh in. A script stops
    /// at the call that takes its cost past `most_cost`.
    pub fn run(
        &self,
        runner: ScriptRunner,
        most_cost: u64,
    ) -> anyhow::Result<(Vec<Transcript>, Option<Failure>)> {
        let (given, stopped) = transcribe(runner, &self.scripts, most_cost)?;
        let wrong =
            (0..given.len()).find(|&at| !given[at].agrees_with(&self.right[at])).and_then(|at| {
                let answered = self.scripts[at].steps().zip(given[at].answers());
                first_wrong_answer(&self.scripts[at].subject, answered, runner.plugin)
            });
        Ok((given, wrong.or(stopped)))
    }
}

/// A transcript of each script, up to the first fault.
pub fn transcribe(
    runner: ScriptRunner,
    scripts: &[PackedScript],
    most_cost: u64,
) -> anyhow::Result<(Vec<Transcript>, Option<Failure>)> {
    let mut given = Vec::new();
    let task = Task::Transcribe { scripts: Cow::Borrowed(scripts), most_cost };
    let stopped = runner.perform(task, |message| {
        if let Message::Transcript(transcript) = message {
            given.push(transcript);
        }
    })?;
    Ok((given, stopped))
}
