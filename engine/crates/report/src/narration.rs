//! A replay in words.

use games::battle::Squad;
use games::blotto_match::shown;
use games::event::Event;
use games::event::compare_costs;
use games::replay::Replay;
use notice::text::{counted, grouped, printable};
use std::cmp::Ordering::{Greater, Less};
use std::io::{self, BufWriter, Write};

pub fn write(replay: &Replay, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(out, "{}", title(replay))?;
    replay.game.other_scoring().iter().try_for_each(|rules| writeln!(out, "{rules}"))?;
    let mut turn = 0;
    for scene in scenes(&replay.events) {
        if std::mem::replace(&mut turn, scene[0].turn()) != turn {
            writeln!(out, "{} {turn}", replay.game.turn_noun())?;
        }
        let indent = if matches!(scene, [Event::End { .. }]) { "" } else { "  " };
        sentences(replay, scene)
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

/// What is told in one go: a single event, or all the skirmishes of one meeting.
pub fn scenes(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    let meeting = |event: &Event| match *event {
        Event::Battle { turn, armies, .. } => Some((turn, armies)),
        _ => None,
    };
    events.chunk_by(move |first, next| meeting(first).is_some() && meeting(first) == meeting(next))
}

/// One of the [`scenes`]. Each sentence is one line, fit for a terminal.
pub fn sentences(replay: &Replay, scene: &[Event]) -> Vec<String> {
    let name = |seat: usize| format!("{} ({seat})", replay.names[seat]);
    let noun = replay.game.turn_noun();
    let lines = match &scene[0] {
        Event::Garrison { army, recruits, .. } => {
            vec![format!(
                "{} raises a garrison of {}",
                name(*army),
                counted(recruits.len(), "squad")
            )]
        }
        Event::Function { army, name: function, recruits, starves, becomes, .. } => {
            let deeds = [
                (!recruits.is_empty()).then(|| format!("recruits {recruits:?}")),
                (*starves > 0).then(|| format!("loses up to {}", counted(starves, "squad"))),
            ];
            let deeds =
                deeds.into_iter().flatten().reduce(|first, second| format!("{first} and {second}"));
            let change = if becomes == function {
                String::new()
            } else {
                format!("; the cell becomes {becomes}")
            };
            vec![format!(
                "{} enters {function}, and {}{change}",
                name(*army),
                deeds.as_deref().unwrap_or("finds nothing")
            )]
        }
        Event::Move { army, to, .. } => vec![format!("{} moves to {to:?}", name(*army))],
        Event::Effect { army, amount: 0, .. } => vec![format!("{} finds nothing", name(*army))],
        Event::Effect { army, amount: amount @ ..0, .. } => {
            vec![format!("{} starves, and loses up to {}", name(*army), counted(-amount, "squad"))]
        }
        Event::Effect { army, recruits, .. } => {
            vec![format!("{} recruits {recruits:?}", name(*army))]
        }
        Event::Battle { armies, .. } if scene.len() > 1 => Vec::from([0, 1].map(|side| {
            format!(
                "{} skirmishes: {} {}",
                grouped(scene.len()),
                name(armies[side]),
                fortunes(scene, side)
            )
        })),
        Event::Battle { armies, costs, averages, squads, survivors, .. } => {
            Vec::from([0, 1].map(|side| {
                let advantage = if compare_costs(*costs, *averages) == [Less, Greater][side] {
                    ", has the advantage"
                } else {
                    ""
                };
                let cost = averages
                    .map_or(costs[side].to_string(), |both| format!("{:.2}", both[side].value()));
                format!(
                    "battle: {} sends {:?} at a cost of {cost}{advantage}, and loses {}",
                    name(armies[side]),
                    squads[side],
                    fallen(squads[side], survivors[side])
                )
            }))
        }
        Event::Round { allocations, points, .. } => Vec::from([0, 1].map(|seat| {
            format!(
                "{} places {:?} for {} points",
                name(seat),
                allocations[seat],
                shown(points[seat])
            )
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

/// How one side fared over a meeting's skirmishes.
fn fortunes(skirmishes: &[Event], side: usize) -> String {
    let (mut total_cost, mut advantages, mut dead) = (0.0, 0, 0);
    for skirmish in skirmishes {
        let Event::Battle { costs, averages, squads, survivors, .. } = *skirmish else { continue };
        total_cost += averages.map_or(costs[side] as f64, |both| both[side].value());
        advantages += usize::from(compare_costs(costs, averages) == [Less, Greater][side]);
        dead += (0..3).filter(|&kind| squads[side][kind] != survivors[side][kind]).count();
    }
    format!(
        "has the advantage in {} at a mean cost of {:.2}, and loses {}",
        grouped(advantages),
        total_cost / skirmishes.len() as f64,
        counted(dead, "soldier")
    )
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
