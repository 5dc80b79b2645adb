//! A game's state, event by event. It refuses any event that the rules could not have produced.

use super::Replay;
use crate::battle::{self, Land, Point, Roster, Rules, Squad, Walk};
use crate::blotto_match::{self, Score, points};
use crate::event::Event;
use crate::game::Game;
use crate::outcome::{Culprit, Ending, Fault, Outcome};
use blotto::Battlefields;

pub struct Playback<'a> {
    pub state: State<'a>,
    /// The turn or round that is under way.
    pub turn: u64,
    pub is_over: bool,
    fault: Option<Ending>,
    seats: usize,
}

pub enum State<'a> {
    Battle(Box<Battle<'a>>),
    Blotto(&'a blotto_match::Rules, Score),
}

pub struct Battle<'a> {
    rules: Rules,
    pub walk: Walk,
    pub land: Land<'a>,
    pub rosters: Vec<Roster>,
    pub counts: Vec<u64>,
    board_count: u64,
    /// What this turn still owes, with the next last.
    due: Vec<Due>,
}

#[derive(Clone, Copy, PartialEq)]
enum Due {
    Move(usize),
    Effect(usize),
    Battle([usize; 2]),
}

type Checked = Result<(), String>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}

impl<'a> Playback<'a> {
    pub fn new(replay: &'a Replay) -> Self {
        let seats = replay.names.len();
        let state = match &replay.game {
            Game::Blotto(rules) => State::Blotto(rules, Score::default()),
            Game::Battle(setup) => State::Battle(Box::new(Battle {
                rules: setup.rules,
                walk: Walk::from_places(setup, &replay.places),
                land: Land::new(&setup.terrain),
                rosters: (0..seats).map(|_| Roster::new(setup.rules.max_strength)).collect(),
                counts: vec![0; seats],
                board_count: 0,
                due: Vec::new(),
            })),
        };
        Self { state, turn: 0, is_over: false, fault: None, seats }
    }

    pub fn apply(&mut self, event: &Event) -> Checked {
        require(!self.is_over, || "the game has already ended".into())?;
        require(self.fault.is_none() || matches!(event, Event::End { .. }), || {
            "a fault must end the game".into()
        })?;
        match event {
            Event::End { turns, ending, victor } => return self.end(*turns, ending, *victor),
            &Event::Fault { turn, army, .. } => {
                require(army.is_none_or(|army| army < self.seats), || {
                    "the army at fault is not in the game".into()
                })?;
                require((self.turn..=self.turn + 1).contains(&turn), || {
                    format!("the fault is on turn {turn}, but the game is on turn {}", self.turn)
                })?;
                (self.turn, self.fault) = (
                    turn,
                    Some(Ending::Fault(Fault::new(army.map_or(Culprit::Board, Culprit::Seat), ""))),
                );
                return Ok(());
            }
            _ => {}
        }
        if self.is_between_turns() {
            require(self.natural_ending().is_none(), || {
                format!("the game should have ended after turn {}", self.turn)
            })?;
            self.turn += 1;
        }
        require(event.turn() == self.turn, || {
            format!("this is for turn {}, but the game is on turn {}", event.turn(), self.turn)
        })?;
        match (&mut self.state, event) {
            (State::Battle(battle), _) => battle.apply(event),
            (State::Blotto(rules, score), Event::Round { allocations, points: stated, .. }) => {
                allocations.iter().try_for_each(|allocation| {
                    rules.check(allocation).map_err(|flaw| format!("a bot {flaw}"))
                })?;
                let half_points = Battlefields::new(rules.values.clone())
                    .half_points(&allocations[0], &allocations[1]);
                score.add_round(half_points);
                require(*stated == half_points.map(points), || {
                    format!("the points should be {:?}", half_points.map(points))
                })
            }
            _ => Err("a Blotto match has only rounds".into()),
        }
    }

    fn is_between_turns(&self) -> bool {
        !matches!(&self.state, State::Battle(battle) if !battle.due.is_empty())
    }

    /// How the rules end the game at this point, if they do.
    fn natural_ending(&self) -> Option<Ending> {
        match &self.state {
            _ if self.turn == 0 || !self.is_between_turns() => None,
            State::Blotto(rules, score) => {
                (self.turn == u64::from(rules.rounds)).then(|| score.ending())
            }
            State::Battle(battle) => {
                battle::ending(battle.rosters.iter().map(|roster| roster.soldiers() == 0))
                    .or((self.turn == battle.rules.max_turns).then_some(Ending::MaxTurns))
            }
        }
    }

    fn end(&mut self, turns: u64, stated: &str, victor: Option<usize>) -> Checked {
        let ending = self
            .fault
            .take()
            .or_else(|| self.natural_ending())
            .ok_or("the game ends before the rules end it")?;
        let outcome = Outcome {
            ending,
            turns: self.turn,
            seats: vec![Default::default(); self.seats],
            board_count: 0,
        };
        self.is_over = true;
        require(
            (turns, stated, victor) == (outcome.turns, outcome.ending.name(), outcome.victor()),
            || {
                let victor = outcome.victor().map_or("null".to_owned(), |seat| seat.to_string());
                format!(
                    "the end should have turns {}, ending {:?} and victor {victor}",
                    outcome.turns,
                    outcome.ending.name()
                )
            },
        )
    }
}

impl Battle<'_> {
    fn apply(&mut self, event: &Event) -> Checked {
        if self.due.is_empty() {
            self.due.extend(
                (0..self.rosters.len()).rev().flat_map(|army| [Due::Effect(army), Due::Move(army)]),
            );
        }
        match (self.due.pop(), event) {
            (Some(Due::Move(due)), &Event::Move { army, to, .. }) if army == due => {
                self.step(army, to)
            }
            (
                Some(Due::Effect(due)),
                Event::Effect { army, amount, recruits, count, board_count, .. },
            ) if *army == due => {
                require(
                    *board_count >= std::mem::replace(&mut self.board_count, *board_count),
                    || "the board's count has fallen".into(),
                )?;
                self.count(due, *count).and(self.effect(due, *amount, recruits))
            }
            (
                Some(Due::Battle(due)),
                &Event::Battle { armies, costs, squads, survivors, counts, .. },
            ) if armies == due => self
                .fight(armies, costs, squads, survivors)
                .and(self.count(armies[0], counts[0]))
                .and(self.count(armies[1], counts[1])),
            (Some(Due::Move(army)), _) => Err(format!("army {army} should move next")),
            (Some(Due::Effect(army)), _) => {
                Err(format!("the effect on army {army} should come next"))
            }
            (Some(Due::Battle([first, second])), _) => {
                Err(format!("armies {first} and {second} should battle next"))
            }
            (None, _) => Err("the game has no armies".into()),
        }
    }

    fn step(&mut self, army: usize, to: Point) -> Checked {
        let from = self.walk.places[army];
        let is_vacant_neighbour = self.walk.torus.neighbours(from).any(|point| point == to)
            && self.walk.occupant(to).is_none();
        require(is_vacant_neighbour || (to == from && self.walk.is_hemmed_in(army)), || {
            format!("{to:?} is not a vacant neighbour of {from:?}")
        })?;
        self.walk.put(army, to);
        Ok(())
    }

    fn effect(&mut self, army: usize, amount: i64, recruits: &[u32]) -> Checked {
        let value = self.land.visit(self.walk.torus.index(self.walk.places[army])).effect;
        require(amount == value, || {
            format!("the amount is {amount}, but the cell's value is {value}")
        })?;
        let are_legal = recruits.len() as i64 == amount.max(0)
            && recruits.iter().all(|strength| (1..=self.rules.max_strength).contains(strength));
        require(are_legal, || {
            format!(
                "there should be {} recruits, each from 1 to {}",
                amount.max(0),
                self.rules.max_strength
            )
        })?;
        let roster = &mut self.rosters[army];
        recruits.iter().for_each(|&strength| roster.insert([strength; 3]));
        (amount..0).take_while(|_| roster.remove_max() != [0; 3]).for_each(drop);

        if army + 1 == self.rosters.len() {
            let mut pairs = Vec::new();
            self.walk.adjacent_pairs(&mut pairs);
            self.due.extend(pairs.into_iter().rev().map(Due::Battle));
        }
        Ok(())
    }

    fn fight(
        &mut self,
        armies: [usize; 2],
        costs: [u64; 2],
        squads: [Squad; 2],
        survivors: [Squad; 2],
    ) -> Checked {
        let best = armies.map(|army| self.rosters[army].remove_max());
        require(squads == best, || format!("the squads should be the armies' best, {best:?}"))?;
        let left = battle::survivors(best, costs);
        require(survivors == left, || format!("the survivors should be {left:?}"))?;
        armies.into_iter().zip(left).for_each(|(army, squad)| self.rosters[army].insert(squad));
        Ok(())
    }

    fn count(&mut self, army: usize, count: u64) -> Checked {
        require(count >= std::mem::replace(&mut self.counts[army], count), || {
            format!("the count of army {army} has fallen")
        })
    }
}
