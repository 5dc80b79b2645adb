//! Makes a script's calls. It judges none of the answers.

use super::loaded::Loaded;
use crate::backend::{Army, Board, Bot, Effects, Rule};
use crate::protocol::script::{Call, FIRST_LAND, Script, Step, Subject, Value, Weight};
use crate::protocol::shared::Stage;
use crate::protocol::{Message, PackedScript, Transcript};
use games::battle::effects::Effects as _;
use games::battle::{Army as _, Board as _, Rules};
use games::blotto_match::{self};
use games::outcome::{Culprit, Fault, OrFault};
use games::rule::Rule as _;
use notice::text::shorten;
use std::sync::atomic::Ordering::Relaxed;

enum Made {
    Army(Army),
    Board(Board),
    Bot(Bot, blotto_match::MatchRules),
    Effects(Effects),
    Rule(Rule, Vec<u32>),
}

pub(super) fn perform(loaded: &Loaded, script: &Script, send: &mut dyn FnMut(Message)) {
    let result =
        make_calls(loaded, &script.subject, script.steps.iter().cloned(), |value, cost| {
            send(Message::Answer(value, cost));
            true
        });
    result.unwrap_or_else(|fault| send(stopped(loaded, fault)));
}

pub(super) fn transcribe(
    loaded: &Loaded,
    scripts: &[PackedScript],
    most_cost: u64,
    send: &mut dyn FnMut(Message),
) {
    for script in scripts {
        let mut transcript = Transcript::default();
        let result = make_calls(loaded, &script.subject, script.steps(), |value, cost| {
            transcript.push(&value, cost);
            transcript.cost <= most_cost
        });
        send(Message::Transcript(transcript));
        if let Err(fault) = result {
            return send(stopped(loaded, fault));
        }
    }
}

fn stopped(loaded: &Loaded, fault: Box<Fault>) -> Message {
    let needs_system = loaded.status.needs_system.load(Relaxed) != 0;
    Message::Stopped { call: loaded.status.turn.load(Relaxed), fault, needs_system }
}

/// `take` is given each answer with its cost, and says whether to go on.
fn make_calls(
    loaded: &Loaded,
    subject: &Subject,
    steps: impl Iterator<Item = Step>,
    mut take: impl FnMut(Value, u64) -> bool,
) -> OrFault<()> {
    let mut instances = [None, None];
    for (step, number) in steps.zip(1..) {
        loaded.status.turn.store(number, Relaxed);
        let instance = match &mut instances[step.instance] {
            Some(made) => made,
            unmade => unmade.insert(make(loaded, subject)?),
        };
        loaded.status.enter(Stage::Playing);
        let (value, cost) = call(loaded, instance, &step.call)?;
        if !take(value, cost) {
            break;
        }
    }
    loaded.status.enter(Stage::Dropping);
    instances.into_iter().flatten().try_for_each(|made| match made {
        Made::Army(army) => army.release(),
        Made::Board(board) => board.release(),
        Made::Bot(bot, _) => bot.release(),
        Made::Effects(effects) => effects.release(),
        Made::Rule(..) => Ok(()),
    })
}

fn make(loaded: &Loaded, subject: &Subject) -> OrFault<Made> {
    loaded.status.enter(Stage::Making);
    Ok(match subject {
        Subject::Army => Made::Army(loaded.army(0, Rules::STRONGEST)?),
        Subject::Bot { rules, seed } => Made::Bot(loaded.bot(0, rules, *seed)?, rules.clone()),
        &Subject::Effects { max_strength, .. } => {
            Made::Effects(loaded.effects(Culprit::Seat(0), max_strength)?)
        }
        Subject::Rule { values } => Made::Rule(loaded.rule(Culprit::Seat(0))?, values.clone()),
        &Subject::Board { size } => {
            let mut board = loaded.board(Culprit::Seat(0), size)?;
            for cell in 0..size * size {
                board.layout_replace([cell / size, cell % size].map(i64::from), FIRST_LAND)?;
            }
            Made::Board(board)
        }
    })
}

fn call(loaded: &Loaded, instance: &mut Made, call: &Call) -> OrFault<(Value, u64)> {
    let weigh = |in_lists: u64, total_count| {
        let all = loaded.status.accounts[0].live_bytes.load(Relaxed);
        let outside_lists = all.saturating_sub(in_lists);
        Ok((Value::Weight(Weight { in_lists, outside_lists, total_count }), 0))
    };
    let answer = match (instance, call) {
        (Made::Army(army), Call::Insert(squad)) => army.insert(*squad)?.map(|()| Value::Nothing),
        (Made::Army(army), Call::RemoveMax) => army.remove_max()?.map(Value::Squad),
        (Made::Army(army), Call::IsEmpty) => army.is_empty()?.map(Value::Bool),
        (Made::Army(Army::Native(army)), Call::Weigh) => {
            return weigh(army.list_bytes(), army.total_count());
        }
        (Made::Board(board), Call::Put(key, value)) => {
            board.map_put(key, *value)?.map(|()| Value::Nothing)
        }
        (Made::Board(board), Call::Get(key)) => board.map_get(key)?.map(Value::Number),
        (Made::Board(board), Call::Replace(point, land)) => {
            board.layout_replace(*point, land)?.map(|()| Value::Nothing)
        }
        (Made::Board(board), Call::Look(point)) => {
            board.layout_get(*point)?.map(|land| Value::Text(shorten(land, 100)))
        }
        (Made::Board(Board::Native(board)), Call::Weigh) => {
            return weigh(board.list_bytes(), board.total_count());
        }
        (Made::Bot(bot, rules), Call::Round(theirs)) => {
            let mine: Vec<u32> = bot.allocate()?.iter().copied().take(100_000).collect();
            if rules.check(&mine).is_ok() {
                bot.observe(&mine, theirs)?;
            }
            return Ok((Value::Allocation(mine), 0));
        }
        #[cfg(feature = "sealed")]
        (Made::Army(Army::Sealed(army)), Call::ReadCounters) => {
            return Ok((Value::Counters(army.instance.counters()), 0));
        }
        #[cfg(feature = "sealed")]
        (Made::Board(Board::Sealed(board)), Call::ReadCounters) => {
            return Ok((Value::Counters(board.instance.counters()), 0));
        }
        // A sealed plugin has no lists to tell apart.
        (_, Call::Weigh) => return Ok((Value::Nothing, 0)),
        (Made::Effects(effects), Call::Cast(name, visit)) => {
            return Ok((Value::Cast(effects.cast(name, *visit)?), 0));
        }
        (Made::Rule(rule, values), Call::Points([first, second])) => {
            return Ok((Value::Points(rule.points(values, first, second)?), 0));
        }
        _ => unreachable!("a script makes only its subject's calls"),
    };
    Ok((answer.value, answer.cost))
}
