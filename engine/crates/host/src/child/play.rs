//! A worker's games: making the plugins' instances, playing, and dropping them.

use super::loaded::Loaded;
use crate::backend::{Army, Effects, MadeBot};
use crate::protocol::Message;
use crate::protocol::shared::{Stage, Status};
use games::battle::{self, Itinerary, Land, March, Setup, Survey};
use games::blotto_match;
use games::chance::{SeededChance, nth_seed};
use games::event::{Event, Observer};
use games::game::Game;
use games::outcome::{Culprit, Ending, OrFault, Outcome, Tally};
use std::iter;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

pub fn play(
    loaded: &Loaded,
    game: &Game,
    seed: u64,
    games: Range<u64>,
    logs_events: bool,
    surveys: &[Survey],
    send: &mut dyn FnMut(Message),
) {
    let reporter = Reporter { status: loaded.status, logs_events, send };
    let mut sitting = Sitting { loaded, seats: loaded.job.players.len(), seed, games, reporter };
    match game {
        Game::Battle(setup) if surveys.is_empty() => sitting.play_battles(setup),
        Game::Battle(setup) => sitting.follow(surveys, setup.rules),
        Game::Blotto(rules) => sitting.play_matches(rules),
    }
}

struct Reporter<'a> {
    status: Status<'static>,
    logs_events: bool,
    send: &'a mut dyn FnMut(Message),
}

impl Observer for Reporter<'_> {
    #[inline(always)]
    fn event(&mut self, event: impl FnOnce() -> Event) {
        if self.logs_events {
            self.log(&event());
        }
    }

    #[inline]
    fn begin_turn(&mut self, turn: u64) {
        self.status.turn.store(turn, Relaxed);
    }

    #[inline]
    fn tally(&mut self, seat: usize, tally: Tally) {
        self.status.record(seat, tally);
    }

    #[inline]
    fn board_count(&mut self, count: u64) {
        self.status.board_count.store(count, Relaxed);
    }
}

impl Reporter<'_> {
    #[cold]
    fn log(&mut self, event: &Event) {
        (self.send)(Message::Event(serde_json::to_string(event).expect("an event is plain data")));
    }
}

struct Sitting<'a> {
    loaded: &'a Loaded<'a>,
    seats: usize,
    seed: u64,
    /// The games that are left.
    games: Range<u64>,
    reporter: Reporter<'a>,
}

impl Sitting<'_> {
    fn play_battles(&mut self, setup: &Setup) {
        let (mut land, mut record) = (Land::new(setup), Itinerary::default());
        while let Some(seed) = self.begin_game() {
            if let Err(fault) = self.play_seed(setup, &mut land, &mut record, seed) {
                self.end_game(Outcome::unplayed(self.seats, fault), || Ok(()));
            }
        }
    }

    /// Plays the game that has begun, and those after it that can follow the same march. The error
    /// is a fault before the march could start.
    fn play_seed<'t>(
        &mut self,
        setup: &'t Setup,
        land: &mut Land<'t>,
        record: &mut Itinerary,
        seed: u64,
    ) -> OrFault<()> {
        let (loaded, rules) = (self.loaded, setup.rules);
        let board = loaded.board(Culprit::Board, setup.terrain.size)?;
        let effects =
            setup.effects.as_ref().map(|_| loaded.effects(Culprit::AddOn, rules.max_strength));
        let mut effects = effects.transpose()?;
        let functions = effects.as_mut().map(|effects| effects as _);
        let mut march =
            March::new(setup, self.seats, board, functions, land, record, SeededChance::new(seed))?;
        loop {
            let (outcome, armies) = self.play_game(
                |loaded, seat| loaded.army(seat, rules.max_strength),
                |armies, reporter| battle::play(rules, armies, &mut march, reporter),
            );
            let fault = outcome.ending.fault();
            let is_sound =
                fault.is_none_or(|fault| fault.culprit.seat().is_some() && !fault.is_timeout);
            if !(is_sound && self.has_same_seed_next() && march.rewind()) {
                let board = march.into_board();
                self.end_game(outcome, || {
                    let released = release(armies, Army::release).and(board.release());
                    released.and(effects.map_or(Ok(()), Effects::release))
                });
                return Ok(());
            }
            self.end_game(outcome, || release(armies, Army::release));
            self.begin_game();
        }
    }

    fn follow(&mut self, surveys: &[Survey], rules: battle::Rules) {
        let (seats, played) = (self.seats, self.games.start as usize % self.seats);
        let mut surveys = surveys.iter().flat_map(|it| iter::repeat_n(it, seats)).skip(played);
        while let Some((_, survey)) = self.begin_game().zip(surveys.next()) {
            let (outcome, armies) = self.play_game(
                |loaded, seat| loaded.army(seat, rules.max_strength),
                |armies, reporter| battle::play(rules, armies, &mut survey.route(rules), reporter),
            );
            self.end_game(outcome, || release(armies, Army::release));
        }
    }

    fn play_matches(&mut self, rules: &blotto_match::MatchRules) {
        while let Some(seed) = self.begin_game() {
            let rule = rules.rule.as_ref().map(|_| self.loaded.rule(Culprit::AddOn)).transpose();
            let rule = rule.expect("the rule's library offered one when it was described");
            // The seed stays with the seat, so a mirrored match swaps the bots and not the luck.
            let (outcome, bots) = self.play_game(
                |loaded, seat| loaded.bot(seat, rules, loaded.dice_seed(seed, seat)),
                |bots, reporter| blotto_match::play(rules, rule.as_ref(), bots, reporter),
            );
            self.end_game(outcome, || release(bots, MadeBot::release));
        }
    }

    /// Returns the seed of the next game, if there is one.
    fn begin_game(&mut self) -> Option<u64> {
        let game = self.games.next()?;
        let status = self.loaded.status;
        status.game.store(game, Relaxed);
        status.clear_game();
        status.enter(Stage::Making);
        Some(nth_seed(self.seed, game / self.seats as u64))
    }

    fn has_same_seed_next(&self) -> bool {
        !self.games.is_empty() && !self.games.start.is_multiple_of(self.seats as u64)
    }

    fn play_game<P>(
        &mut self,
        make: impl Fn(&Loaded, usize) -> OrFault<P>,
        play: impl FnOnce(&mut [P], &mut Reporter) -> Outcome,
    ) -> (Outcome, Vec<P>) {
        let mut players = Vec::with_capacity(self.seats);
        for seat in 0..self.seats {
            match make(self.loaded, seat) {
                Ok(player) => players.push(player),
                Err(fault) => return (Outcome::unplayed(self.seats, fault), players),
            }
        }
        let status = self.loaded.status;
        status.enter(Stage::Playing);
        let mut outcome = play(&mut players, &mut self.reporter);
        if outcome.ending.fault().is_some() {
            // The step that it cut short is in no replay, so that is left out, as after a crash.
            outcome.seats = status.tallies();
            outcome.board_count = status.board_count.load(Relaxed);
        }
        (outcome, players)
    }

    /// A game's first fault is the one that counts, so it is sent before any destructor runs.
    fn end_game(&mut self, mut outcome: Outcome, release: impl FnOnce() -> OrFault<()>) {
        self.loaded.status.enter(Stage::Dropping);
        if let Some(fault) = outcome.ending.fault() {
            if fault.is_timeout {
                // The rest are forfeited, as when the watchdog stops a worker.
                self.games = 0..0;
            }
            (self.reporter.send)(Message::Outcome(outcome));
            let _ = release();
            return;
        }
        if let Err(fault) = release() {
            outcome.ending = Ending::Fault(fault);
        }
        (self.reporter.send)(Message::Outcome(outcome));
    }
}

/// Releases them all, and returns the first fault.
fn release<P>(players: Vec<P>, release: fn(P) -> OrFault<()>) -> OrFault<()> {
    players.into_iter().map(release).fold(Ok(()), Result::and)
}
