//! A fixed list of calls for a worker to make on one plugin. It judges none of the answers.

use super::Message;
use super::child::Loaded;
use super::player::{AnyBot, Release};
use super::shared::Stage;
use crate::battle::{Army as _, Board as _, Rules, Squad};
use crate::blotto_match::{self, Bot as _};
use crate::outcome::{Culprit, Faultless};
use crate::plugin::instance::{Army, Board};
use crate::text::shorten;
use serde::{Deserialize, Serialize};
use std::sync::atomic::Ordering::Relaxed;

/// The type that every cell of a script's board starts with.
pub const FIRST_LAND: &str = "0";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script {
    pub subject: Subject,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Army,
    Board { size: u32 },
    Bot { rules: blotto_match::Rules, seed: u64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// 0 or 1. An instance is made when it is first called.
    pub instance: usize,
    pub call: Call,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    Insert(Squad),
    RemoveMax,
    IsEmpty,
    Put(String, i64),
    Get(String),
    Replace([i64; 2], String),
    Look([i64; 2]),
    /// Allocate, and then observe the round against this allocation.
    Round(Vec<u32>),
    /// Not a call: where the plugin's heap bytes are.
    Weigh,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Nothing,
    Squad(Squad),
    Bool(bool),
    Number(Option<i64>),
    Text(String),
    Allocation(Vec<u32>),
    Weight(Weight),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    /// The heap bytes in the instance's metered lists.
    pub in_lists: u64,
    pub outside_lists: u64,
    /// All that the instance has been charged, its making included.
    pub total_count: u64,
}

enum Made {
    Army(Army<'static>),
    Board(Board<'static>),
    Bot(AnyBot, blotto_match::Rules),
}

pub(super) fn perform(
    loaded: &Loaded,
    script: &Script,
    send: &mut dyn FnMut(Message),
) -> Faultless<()> {
    let mut instances = [None, None];
    for (step, number) in script.steps.iter().zip(1..) {
        loaded.status.turn.store(number, Relaxed);
        let instance = match &mut instances[step.instance] {
            Some(made) => made,
            unmade => unmade.insert(make(loaded, &script.subject)?),
        };
        loaded.status.enter(Stage::Playing);
        let (value, cost) = call(loaded, instance, &step.call)?;
        send(Message::Answer(value, cost));
    }
    loaded.status.enter(Stage::Dropping);
    instances.into_iter().flatten().try_for_each(|made| match made {
        Made::Army(army) => army.release(),
        Made::Board(board) => board.release(),
        Made::Bot(bot, _) => bot.release(),
    })
}

fn make(loaded: &Loaded, subject: &Subject) -> Faultless<Made> {
    loaded.status.enter(Stage::Making);
    let gate = loaded.gate(Culprit::Seat(0));
    Ok(match subject {
        Subject::Army => Made::Army(gate?.army(Rules::STRONGEST)?),
        Subject::Bot { rules, seed } => Made::Bot(loaded.bot(0, rules, *seed)?, rules.clone()),
        &Subject::Board { size } => {
            let mut board = gate?.board(size)?;
            for cell in 0..size * size {
                board.layout_replace([cell / size, cell % size].map(i64::from), FIRST_LAND)?;
            }
            Made::Board(board)
        }
    })
}

fn call(loaded: &Loaded, instance: &mut Made, call: &Call) -> Faultless<(Value, u64)> {
    let weigh = |in_lists: u64, total_count| {
        let all = loaded.status.accounts[0].live_bytes.load(Relaxed);
        let outside_lists = all.saturating_sub(in_lists);
        Ok((Value::Weight(Weight { in_lists, outside_lists, total_count }), 0))
    };
    let answer = match (instance, call) {
        (Made::Army(army), Call::Insert(squad)) => army.insert(*squad)?.map(|()| Value::Nothing),
        (Made::Army(army), Call::RemoveMax) => army.remove_max()?.map(Value::Squad),
        (Made::Army(army), Call::IsEmpty) => army.is_empty()?.map(Value::Bool),
        (Made::Army(army), Call::Weigh) => return weigh(army.list_bytes(), army.total_count()),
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
        (Made::Board(board), Call::Weigh) => return weigh(board.list_bytes(), board.total_count()),
        (Made::Bot(bot, rules), Call::Round(theirs)) => {
            let mine: Vec<u32> = bot.allocate()?.iter().copied().take(100_000).collect();
            if rules.check(&mine).is_ok() {
                bot.observe(&mine, theirs)?;
            }
            return Ok((Value::Allocation(mine), 0));
        }
        _ => unreachable!("a script makes only its subject's calls"),
    };
    Ok((answer.value, answer.cost))
}
