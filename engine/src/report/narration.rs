//! A replay in words.

use games::battle::Squad;
use games::event::Event;
use games::replay::Replay;
use notice::text::{counted, printable};
use std::io::{self, BufWriter, Write};

pub fn print(replay: &Replay) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", title(replay))?;
    let mut turn = 0;
    for event in &replay.events {
        if std::mem::replace(&mut turn, event.turn()) != turn {
            writeln!(out, "{} {turn}", replay.game.turn_noun())?;
        }
        let indent = if matches!(event, Event::End { .. }) { "" } else { "  " };
        sentences(replay, event)
            .iter()
            .try_for_each(|sentence| writeln!(out, "{indent}{sentence}"))?;
    }
    out.flush()
}

pub fn title(replay: &Replay) -> String {
    let players = if replay.names.len() <= 4 {
        replay.names.join(" v ")
    } else {
        counted(replay.names.len(), "army")
    };
    printable(&format!("{players}, seed {}", replay.seed))
}

/// Each is one line, fit for a terminal.
pub fn sentences(replay: &Replay, event: &Event) -> Vec<String> {
    let name = |seat: usize| format!("{} ({seat})", replay.names[seat]);
    let noun = replay.game.turn_noun();
    let lines = match event {
        Event::Move { army, to, .. } => vec![format!("{} moves to {to:?}", name(*army))],
        Event::Effect { army, amount: 0, .. } => vec![format!("{} finds nothing", name(*army))],
        Event::Effect { army, amount: amount @ ..0, .. } => {
            vec![format!("{} starves, and loses up to {}", name(*army), counted(-amount, "squad"))]
        }
        Event::Effect { army, recruits, .. } => {
            vec![format!("{} recruits {recruits:?}", name(*army))]
        }
        Event::Battle { armies, costs, squads, survivors, .. } => Vec::from([0, 1].map(|side| {
            let advantage = if costs[side] < costs[1 - side] { ", has the advantage" } else { "" };
            format!(
                "battle: {} sends {:?} at a cost of {}{advantage}, and loses {}",
                name(armies[side]),
                squads[side],
                costs[side],
                fallen(squads[side], survivors[side])
            )
        })),
        Event::Round { allocations, points, .. } => Vec::from([0, 1].map(|seat| {
            format!("{} places {:?} for {:.1} points", name(seat), allocations[seat], points[seat])
        })),
        Event::Fault { message, .. } => vec![format!("fault: {message}")],
        Event::End { turns, victor: Some(seat), .. } => {
            vec![format!("{} wins after {}.", name(*seat), counted(turns, noun))]
        }
        Event::End { turns, ending, .. } => vec![format!(
            "The game ends after {}, with no one victor: {ending}.",
            counted(turns, noun)
        )],
    };
    lines.iter().map(|line| printable(line)).collect()
}

fn fallen(squad: Squad, survivors: Squad) -> String {
    let kinds = ["man", "elf", "dwarf"]
        .into_iter()
        .enumerate()
        .filter(|&(kind, _)| squad[kind] != survivors[kind]);
    match kinds.map(|(_, name)| name).collect::<Vec<_>>() {
        none if none.is_empty() => "nobody".to_owned(),
        names => format!("its {}", names.join(", ")),
    }
}
