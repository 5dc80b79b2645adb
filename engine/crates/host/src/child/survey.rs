//! A worker's marches with no armies.

use super::loaded::Loaded;
use crate::protocol::Message;
use games::battle::{Itinerary, Land, March, Setup, Survey};
use games::chance::{SeededChance, nth_seed};
use games::outcome::Culprit;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// It stops at a fault with no word, since the games themselves will then meet and report it.
pub fn survey(
    loaded: &Loaded,
    setup: &Setup,
    seats: usize,
    seed: u64,
    games: Range<u64>,
    send: &mut dyn FnMut(Message),
) -> Option<()> {
    let (mut land, mut record) = (Land::new(setup), Itinerary::default());
    for game in games.step_by(seats) {
        loaded.status.game.store(game, Relaxed);
        let board = loaded.board(Culprit::Board, setup.terrain.size).ok()?;
        let chance = SeededChance::new(nth_seed(seed, game / seats as u64));
        let mut march =
            March::new(setup, seats, board, None, &mut land, &mut record, chance).ok()?;
        let survey = Survey::of(&mut march, setup.rules, seats)?;
        march.into_board().release().ok()?;
        send(Message::Survey(survey));
    }
    Some(())
}
