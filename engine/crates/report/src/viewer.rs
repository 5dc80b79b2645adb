//! A replay as a web page. `web/data.d.ts` describes the data.

use super::page;
use games::battle::Setup;
use games::blotto_match::MatchRules;
use games::effort::Average;
use games::event::{Event, compare_costs};
use games::game::Game;
use games::replay::Replay;
use serde_json::{Value, json};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::io::{self, Write};

pub fn write(replay: &Replay, out: &mut dyn Write) -> io::Result<()> {
    let (page, data) = data(replay);
    page.write(&data, out)
}

/// The page that shows the game, and what it needs.
pub(crate) fn data(replay: &Replay) -> (page::Page, Value) {
    let (page, mut data) = match &replay.game {
        Game::Battle(setup) => (page::BATTLE, battle(replay, setup)),
        Game::Blotto(rules) => (page::BLOTTO, blotto(replay, rules)),
    };
    data["seed"] = replay.seed.into();
    data["names"] = json!(replay.names);
    data["fault"] = json!(replay.events.iter().rfind(|event| matches!(event, Event::Fault { .. })));
    data["end"] = json!(replay.events.last());
    (page, data)
}

fn blotto(replay: &Replay, rules: &MatchRules) -> Value {
    let rounds = replay.events.iter().filter_map(|event| {
        let Event::Round { allocations, points, .. } = event else { return None };
        let takers =
            rules.house.takers(&allocations[0], &allocations[1]).map(|takes| match takes {
                [true, _] => '0',
                [_, true] => '1',
                _ => '=',
            });
        let takers = rules.rule.is_none().then(|| takers.collect::<String>());
        Some(json!({ "allocations": allocations, "points": points, "takers": takers }))
    });
    json!({
        "values": rules.values,
        "units": rules.units,
        "scoring": rules.other_scoring(),
        "rounds": rounds.collect::<Value>(),
    })
}

/// Steps are most of a game, so they go in flat lists, which are small and quick to parse.
fn battle(replay: &Replay, setup: &Setup) -> Value {
    let cell = |[row, column]: [u32; 2]| row * setup.terrain.size + column;
    let (mut cells, mut amounts, mut all_recruits, mut counts, mut board_counts) =
        (vec![], vec![], vec![], vec![], vec![]);
    let (mut garrisons, mut casts, mut battles) = (vec![], BTreeMap::new(), vec![]);
    for event in &replay.events {
        match event {
            Event::Garrison { .. } => garrisons.push(event),
            Event::Move { to, .. } => cells.push(cell(*to)),
            Event::Effect { amount, recruits, count, board_count, .. } => {
                amounts.push(*amount);
                all_recruits.extend_from_slice(recruits);
                counts.push(*count);
                board_counts.push(*board_count);
            }
            Event::Function { count, board_count, .. } => {
                casts.insert(amounts.len(), event);
                amounts.push(0);
                counts.push(*count);
                board_counts.push(*board_count);
            }
            &Event::Battle { turn, armies, costs, averages, squads, survivors, counts } => {
                let advantaged = match compare_costs(costs, averages) {
                    Ordering::Less => Some(0),
                    Ordering::Equal => None,
                    Ordering::Greater => Some(1),
                };
                battles.push(json!({
                    "turn": turn,
                    "armies": armies,
                    "costs": averages.map_or(json!(costs), |both| json!(both.map(Average::value))),
                    "advantaged": advantaged,
                    "squads": squads,
                    "survivors": survivors,
                    "counts": counts,
                }));
            }
            _ => {}
        }
    }
    json!({
        "board": replay.board,
        "rules": setup.rules,
        "terrain": setup.terrain,
        "starts": replay.places.iter().copied().map(cell).collect::<Vec<_>>(),
        "steps": { "cells": cells, "amounts": amounts, "recruits": all_recruits, "counts": counts, "boardCounts": board_counts },
        "effects": setup.effects.as_ref().map(|set| json!({ "plugin": set.plugin, "names": set.names })),
        "garrisons": garrisons,
        "casts": casts,
        "battles": battles,
    })
}
