//! A contest that a rule plugin scores. All its games are played in one worker.

use crate::lineup::Plugin;
use crate::seating::Seating;
use blotto::beat::Best;
use blotto::{Field, Ranking, Results};
use games::game::Limits;
use host::contest::{Inquiry, Question};
use host::{Isolation, Message, Steer, Task};
use notice::Notices;
use notice::problem::Problem;
use notice::text::{command_line, printable};

/// For one game, which takes a sound rule under a microsecond.
const TIMEOUT: f64 = 3.0;
/// For the worker's copies of a count, and the results and tables that go with it.
const BYTES_A_COUNT: u64 = 96;
const MOST_PRINTS: usize = 256 << 10;

/// Its fields' own scoring is ignored.
pub struct RulePlugin {
    pub rule: Plugin,
    pub notices: Notices,
}

impl RulePlugin {
    /// As [`blotto::all_pairs`], but `done` is told how many entries are done in all.
    pub fn all_pairs(
        &self,
        field: &Field,
        done: impl Fn(u64) + Sync,
    ) -> anyhow::Result<Vec<Results>> {
        let steer = |entries| {
            done(entries);
            false
        };
        let mut results = Vec::new();
        for message in self.ask(field, Question::AllPairs, &steer)? {
            if let Message::Results(part) = message {
                results.extend(part);
            }
        }
        Ok(results)
    }

    /// The best allocation that a search finds. Only in a small game is it proven.
    pub fn beat(
        &self,
        field: &Field,
        ranking: Ranking,
        allows_short: bool,
        must_stop: impl Fn() -> bool + Sync,
    ) -> anyhow::Result<Best> {
        match self.ask(field, Question::Beat { ranking, allows_short }, &|_| must_stop())?.pop() {
            Some(Message::Best(allocation, results, bound)) => {
                Ok(Best { allocation, results, bound })
            }
            _ => Err(self.blame("wrote over the engine's results").into()),
        }
    }

    fn ask(&self, field: &Field, question: Question, steer: Steer) -> anyhow::Result<Vec<Message>> {
        let (values, counts) = (field.battlefields.values().into(), field.counts[..].into());
        let task = Task::Contest(Inquiry { values, units: field.units, counts, question });
        let memory_bytes = Limits::USUAL.memory_bytes + BYTES_A_COUNT * field.counts.len() as u64;
        let seating = Seating::new([&self.rule.library], [None; 2])?;
        let job = seating.job(task, Limits { timeout: TIMEOUT, memory_bytes }).steered_by(steer);
        let (mut answers, mut fault) = (Vec::new(), None);
        let ended = seating.run_job(&job, Isolation::Worker, &mut |message| {
            match message {
                Message::Fault(reported) => fault = Some(*reported),
                answer => answers.push(answer),
            }
            Ok(())
        })?;
        if !ended.prints.is_empty() {
            self.notices.note(ended.prints.text(MOST_PRINTS));
        }
        match fault.as_ref().or(ended.fault()) {
            Some(fault) => Err(self.blame(&fault.message).into()),
            None => Ok(answers),
        }
    }

    fn blame(&self, flaw: &str) -> Problem {
        let check = command_line(["engine", "check", &self.rule.path.to_string_lossy()]);
        Problem::new(format!("the rule {} {flaw}", printable(&self.rule.name))).help(format!(
            "the fault is the rule's, and no entry's; mend it with the help of `{check}`"
        ))
    }
}
