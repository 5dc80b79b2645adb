//! Whether a plugin keeps its data where the meter can see it.

use super::cases::{BOARD, script};
use super::trial::{Examiner, Trial, method};
use super::{Finding, Status};
use crate::battle::Rules;
use crate::chance::{Chance, SeededChance};
use crate::game::{Limits, Role};
use crate::lineup::Plugin;
use crate::text::grouped;
use crate::worker::script::{Call, Script, Subject, Value};

const FIRST_WEIGHING: usize = 32;
const ENTRIES_TO_QUALIFY: usize = 1024;
const ENTRIES_TO_CHECK: usize = 4096;
/// What a map may hold outside its lists for each key: the roomiest way to own five letters.
const KEY_BYTES: u64 = 24;

const REMEDY: &str = "keep every entry in a `CountingList` made from the meter that `new` is given, and not in a `Vec`, a `Box` or another collection";

pub(super) fn audit(examiner: &Examiner, role: Role) -> anyhow::Result<Finding> {
    let script = if role == Role::Army {
        army_script(ENTRIES_TO_CHECK, Rules::STRONGEST)
    } else {
        board_script(ENTRIES_TO_CHECK)
    };
    let trial = examiner.run(&script)?;
    Ok(match (dishonesty(&script, &trial), trial.failure) {
        (Some(cause), _) => (Status::Fail, format!("{cause}\nhelp: {REMEDY}")),
        (None, Some(failure)) if failure.is_timeout => {
            (Status::Warn, "it timed out, and was honest as far as it got".to_owned())
        }
        (None, Some(failure)) => (Status::Fail, failure.sentence),
        (None, None) => {
            (Status::Pass, "its data is in metered lists, and no call is free".to_owned())
        }
    })
}

/// Why an army may not enter a tournament, if the audit finds a reason. Slowness is none.
pub fn audit_entrant(
    plugin: &Plugin,
    max_strength: u32,
    timeout: f64,
) -> anyhow::Result<Option<String>> {
    let script = army_script(ENTRIES_TO_QUALIFY, max_strength);
    let trial = Examiner { plugin, timeout: timeout.max(Limits::USUAL.timeout) }.run(&script)?;
    Ok(dishonesty(&script, &trial)
        .or(trial.failure.filter(|failure| !failure.is_timeout).map(|failure| failure.sentence)))
}

fn is_weighed_at(entries: usize) -> bool {
    entries >= FIRST_WEIGHING && entries.is_power_of_two()
}

fn army_script(entries: usize, max_strength: u32) -> Script {
    let mut chance = SeededChance::new(4);
    let mut calls = Vec::new();
    // Each kind alone, so that one kind's honest cost cannot cover for another's.
    for kind in 0..3 {
        let lone = |_| {
            Call::Insert(
                [0, 1, 2]
                    .map(|other| if other == kind { 1 + chance.below(max_strength) } else { 0 }),
            )
        };
        calls.extend((0..8).map(lone).chain(vec![Call::RemoveMax; 8]));
    }
    let mut squad = || Call::Insert([(); 3].map(|()| 1 + chance.below(max_strength)));
    for held in 1..=entries {
        calls.push(squad());
        if is_weighed_at(held) {
            // A removal first, in case that is when it fills a hidden cache.
            calls.extend([Call::RemoveMax, squad(), Call::Weigh]);
        }
    }
    calls.extend(vec![Call::RemoveMax; entries]);
    script(Subject::Army, calls)
}

fn board_script(entries: usize) -> Script {
    let key = |number: usize| format!("{:05}", number * 7919 % 100_000);
    let mut calls = Vec::new();
    for held in 1..=entries {
        calls.push(Call::Put(key(held), 1));
        if is_weighed_at(held) {
            calls.extend([Call::Get(key(held / 2)), Call::Weigh]);
        }
    }
    script(BOARD, calls)
}

fn dishonesty(script: &Script, trial: &Trial) -> Option<String> {
    let allowance = if script.subject == Subject::Army { 0 } else { KEY_BYTES };
    let weights = trial
        .answers
        .iter()
        .filter_map(|(value, _)| if let Value::Bytes(bytes) = value { Some(*bytes) } else { None });
    let weights: Vec<(u64, u64)> =
        (0..).map(|doublings| (FIRST_WEIGHING as u64) << doublings).zip(weights).collect();

    // One rise may be a fixed cost that came late, such as a first print's buffer. Two are growth.
    let has_risen = |pair: &&[(u64, u64)]| {
        pair[1].1.saturating_sub(pair[0].1) > (pair[1].0 - pair[0].0) * allowance + pair[0].0 / 2
    };
    let rises: Vec<_> = weights.windows(2).filter(has_risen).collect();
    if let [first, .., last] = rises[..]
        && last[1].0 >= ENTRIES_TO_QUALIFY as u64 / 2
    {
        let [(few, before), (many, after)] =
            [first[0], last[1]].map(|(entries, bytes)| (grouped(entries), grouped(bytes)));
        return Some(format!(
            "its memory outside metered lists keeps growing: {before} bytes at {few} entries, and {after} at {many}"
        ));
    }

    let answered = script.steps.iter().zip(&trial.answers);
    let (free, _) =
        answered.into_iter().find(|(step, (_, cost))| *cost == 0 && step.call != Call::Weigh)?;
    Some(format!(
        "a call to {} did real work at a count of 0, and each must cost at least 1",
        method(&free.call)
    ))
}
