//! A game's state, event by event. It refuses any event that the rules could not have produced.

use super::{Battle, Checked, Replay, require};
use crate::blotto_match::{self, Score};
use crate::event::Event;
use crate::game::Game;
use crate::outcome::{Culprit, Ending, Fault, Outcome};
use crate::rule;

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
    Blotto(&'a blotto_match::MatchRules, Score),
}

impl<'a> Playback<'a> {
    pub fn new(replay: &'a Replay) -> Self {
        let seats = replay.names.len();
        let state = match &replay.game {
            Game::Blotto(rules) => State::Blotto(rules, Score::default()),
            Game::Battle(setup) => State::Battle(Box::new(Battle::new(setup, &replay.places))),
        };
        Self { state, turn: 0, is_over: false, fault: None, seats }
    }

    pub fn apply(&mut self, event: &Event) -> Checked {
        require(!self.is_over, || "the game has already ended".into())?;
        require(self.fault.is_none() || matches!(event, Event::End { .. }), || {
            "a fault must end the game".into()
        })?;
        match event {
            Event::End { turns, ending, victor } => self.end(*turns, ending, *victor),
            &Event::Fault { turn, army, .. } => self.blame(turn, army),
            _ => self.play(event),
        }
    }

    fn blame(&mut self, turn: u64, army: Option<usize>) -> Checked {
        let is_in_game = army.is_none_or(|army| army < self.seats);
        require(is_in_game, || "the army at fault is not in the game".into())?;
        require((self.turn..=self.turn + 1).contains(&turn), || {
            format!("the fault is on turn {turn}, but the game is on turn {}", self.turn)
        })?;
        self.turn = turn;
        self.fault =
            Some(Ending::Fault(Fault::new(army.map_or(Culprit::Board, Culprit::Seat), "")));
        Ok(())
    }

    fn play(&mut self, event: &Event) -> Checked {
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
                score.add_round(*stated);
                // Reading a replay runs no plugin, so a rule's points are taken as stated.
                if rules.rule.is_some() {
                    return require(rule::are_legal(*stated), || "the points are too large".into());
                }
                let points = rules.house.points(&rules.values, &allocations[0], &allocations[1]);
                require(*stated == points, || format!("the points should be {points:?}"))
            }
            _ => Err("a Blotto match has only rounds".into()),
        }
    }

    fn is_between_turns(&self) -> bool {
        !matches!(&self.state, State::Battle(battle) if !battle.is_between_turns())
    }

    /// How the rules end the game at this point, if they do.
    fn natural_ending(&self) -> Option<Ending> {
        match &self.state {
            _ if self.turn == 0 || !self.is_between_turns() => None,
            State::Blotto(rules, score) => {
                (self.turn == u64::from(rules.rounds)).then(|| score.ending())
            }
            State::Battle(battle) => battle.ending_after(self.turn),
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
        let (turn, name, seat) = (outcome.turns, outcome.ending.name(), outcome.victor());
        require((turns, stated, victor) == (turn, name, seat), || {
            let seat = seat.map_or("null".to_owned(), |seat| seat.to_string());
            format!("the end should have turns {turn}, ending {name:?} and victor {seat}")
        })
    }
}
