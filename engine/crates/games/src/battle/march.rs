//! The half of a game that follows from the seed alone: moves, effects, recruits and who meets.
//!
//! None of it depends on which armies play. So a march is recorded as it is made, and the other
//! games of the seed's rotation read the record instead of asking the board again.

use super::effects::{Cast, Effects, Visit};
use super::referee::RefereedBoard;
use super::{Board, Land, Point, Setup, Walk};
use crate::chance::Chance;
use crate::outcome::OrFault;
use crate::outcome::{Culprit, Fault};
use notice::text::grouped;

/// A longer record is dropped, which keeps a march's memory to a few megabytes.
const LONGEST_RECORD: usize = 100_000;

/// One army's part of a turn.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub to: Point,
    /// The cell's value, or [`Self::FUNCTION`].
    pub effect: i64,
    /// The board's running total after this step.
    pub board_count: u64,
}

impl Step {
    /// No land wears down this far. A flag would add padding, whose copying slows every game.
    pub const FUNCTION: i64 = i64::MIN;
}

/// What a game asks of its march.
pub trait Route {
    fn has_effects(&self) -> bool;

    /// The strengths of the next garrison. Call it for each seat before any step.
    fn garrison(&mut self) -> impl Iterator<Item = u32> + Clone;

    /// The next step, and the strengths of its recruits. Call it for each seat in order.
    fn step(
        &mut self,
        seat: usize,
        turn: u64,
    ) -> OrFault<(Step, impl Iterator<Item = u32> + Clone)>;

    /// What the function did in the step just taken, if that had one.
    fn cast(&mut self) -> &(String, Cast);

    /// The pairs that battle once every seat has stepped.
    fn meetings(&mut self) -> impl ExactSizeIterator<Item = [usize; 2]>;
}

pub struct March<'a, 't, B, C> {
    board: RefereedBoard<'a, 't, B>,
    walk: Walk,
    chance: C,
    setup: &'t Setup,
    effects: Option<&'a mut dyn Effects>,
    /// How many more squads the functions may raise.
    squads_left: u64,
    record: &'a mut Itinerary,
    is_whole: bool,
}

/// Kept from one march to the next, so that its memory is allocated once.
#[derive(Default)]
pub struct Itinerary {
    steps: Tape<Step>,
    recruits: Tape<u32>,
    /// Each with its function's name.
    casts: Tape<(String, Cast)>,
    meetings: Tape<[usize; 2]>,
    meetings_a_turn: Tape<usize>,
}

impl Itinerary {
    fn rewind(&mut self) {
        self.steps.position = 0;
        self.recruits.position = 0;
        self.casts.position = 0;
        self.meetings.position = 0;
        self.meetings_a_turn.position = 0;
    }

    #[cold]
    fn clear(&mut self) {
        self.steps.items.clear();
        self.recruits.items.clear();
        self.casts.items.clear();
        self.meetings.items.clear();
        self.meetings_a_turn.items.clear();
        self.rewind();
    }
}

impl<'a, 't, B: Board, C: Chance> March<'a, 't, B, C> {
    pub fn new(
        setup: &'t Setup,
        seats: usize,
        board: B,
        effects: Option<&'a mut dyn Effects>,
        land: &'a mut Land<'t>,
        record: &'a mut Itinerary,
        mut chance: C,
    ) -> OrFault<Self> {
        record.clear();
        Ok(Self {
            board: RefereedBoard::load(board, land, &setup.terrain)?,
            walk: Walk::start(setup, seats, &mut chance),
            chance,
            setup,
            effects,
            squads_left: setup.most_squads_from_effects(),
            record,
            is_whole: true,
        })
    }

    /// Goes back to the first turn for another game. Returns false if the record was too long.
    pub fn rewind(&mut self) -> bool {
        self.record.rewind();
        self.is_whole
    }

    pub fn into_board(self) -> B {
        self.board.board
    }

    #[inline(always)]
    fn record_step(&mut self, seat: usize, turn: u64) -> OrFault<()> {
        if self.record.steps.items.len() + self.record.recruits.items.len() > LONGEST_RECORD {
            self.record.clear();
            self.is_whole = false;
        }
        let to = self.walk.step(seat, &mut self.chance);
        let cell = self.walk.torus.index(to);
        let effect = match self.board.land.function(cell) {
            None => self.board.visit(to, cell, None)?,
            Some((name, visits)) => {
                self.record_cast(to, name, turn, visits).map(|()| Step::FUNCTION)?
            }
        };
        self.draw_recruits(effect);
        self.record.steps.items.push(Step { to, effect, board_count: self.board.count });
        Ok(())
    }

    #[inline(always)]
    fn draw_recruits(&mut self, count: i64) {
        let strongest = self.setup.rules.max_strength;
        for _ in 0..count {
            self.record.recruits.items.push(1 + self.chance.below(strongest));
        }
    }

    #[cold]
    fn record_cast(&mut self, at: Point, name: &str, turn: u64, visits: u64) -> OrFault<()> {
        let (effects, set) =
            self.effects.as_mut().zip(self.setup.effects.as_ref()).expect("a cell has a function");
        let [high, low] = [(); 2].map(|()| u64::from(self.chance.below(u32::MAX)));
        let cast = effects.cast(name, Visit { turn, visits, dice_seed: high << 32 | low })?;
        let fault = |flaw: String| Fault::new(Culprit::AddOn, flaw);
        cast.check(name, &set.names, self.setup.rules.max_strength).map_err(fault)?;
        self.squads_left = self.squads_left.checked_sub(cast.squads_raised()).ok_or_else(|| {
            let most = grouped(self.setup.most_squads_from_effects());
            fault(format!("raised more squads than the limit of {most} for a game on this board"))
        })?;
        self.board.visit(at, self.walk.torus.index(at), Some(&cast.becomes))?;
        self.record.casts.items.push((name.to_owned(), cast));
        Ok(())
    }
}

impl<B: Board, C: Chance> Route for March<'_, '_, B, C> {
    fn has_effects(&self) -> bool {
        self.effects.is_some()
    }

    fn garrison(&mut self) -> impl Iterator<Item = u32> + Clone {
        let squads = self.setup.rules.garrison;
        if self.record.recruits.is_at_end() {
            self.draw_recruits(squads.into());
        }
        self.record.recruits.read(squads as usize).iter().copied()
    }

    #[inline(always)]
    fn step(
        &mut self,
        seat: usize,
        turn: u64,
    ) -> OrFault<(Step, impl Iterator<Item = u32> + Clone)> {
        if self.record.steps.is_at_end() {
            self.record_step(seat, turn)?;
        }
        let step = self.record.steps.read(1)[0];
        Ok((step, self.record.recruits.read(step.effect.max(0) as usize).iter().copied()))
    }

    fn cast(&mut self) -> &(String, Cast) {
        &self.record.casts.read(1)[0]
    }

    #[inline(always)]
    fn meetings(&mut self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        let Itinerary { meetings, meetings_a_turn, .. } = &mut *self.record;
        if meetings_a_turn.is_at_end() {
            self.walk.adjacent_pairs(&mut meetings.items);
            meetings_a_turn.items.push(meetings.items.len() - meetings.position);
        }
        meetings.read(meetings_a_turn.read(1)[0]).iter().copied()
    }
}

struct Tape<T> {
    items: Vec<T>,
    position: usize,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self { items: Vec::new(), position: 0 }
    }
}

impl<T> Tape<T> {
    #[inline]
    fn is_at_end(&self) -> bool {
        self.position == self.items.len()
    }

    #[inline]
    fn read(&mut self, count: usize) -> &[T] {
        self.position += count;
        &self.items[self.position - count..self.position]
    }
}
