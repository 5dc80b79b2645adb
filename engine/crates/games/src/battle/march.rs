//! The half of a game that follows from the seed alone: moves, effects, recruits and who meets.
//!
//! None of it depends on which armies play. So a march is recorded as it is made, and the other
//! games of the seed's rotation read the record instead of asking the board again.

use super::referee::RefereedBoard;
use super::{Board, Land, Point, Setup, Walk};
use crate::chance::Chance;
use crate::outcome::Faultless;

/// A longer record is dropped, which keeps a march's memory to a few megabytes.
const LONGEST_RECORD: usize = 100_000;

/// One army's part of a turn.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub to: Point,
    pub effect: i64,
    /// The board's running total after this step.
    pub board_count: u64,
}

pub struct March<'a, 't, B, C> {
    board: RefereedBoard<'a, 't, B>,
    walk: Walk,
    chance: C,
    max_strength: u32,
    record: &'a mut Itinerary,
    is_whole: bool,
}

/// Kept from one march to the next, so that its memory is allocated once.
#[derive(Default)]
pub struct Itinerary {
    steps: Tape<Step>,
    recruits: Tape<u32>,
    meetings: Tape<[usize; 2]>,
    meetings_a_turn: Tape<usize>,
}

impl Itinerary {
    fn rewind(&mut self) {
        self.steps.position = 0;
        self.recruits.position = 0;
        self.meetings.position = 0;
        self.meetings_a_turn.position = 0;
    }

    #[cold]
    fn clear(&mut self) {
        self.steps.items.clear();
        self.recruits.items.clear();
        self.meetings.items.clear();
        self.meetings_a_turn.items.clear();
        self.rewind();
    }
}

impl<'a, 't, B: Board, C: Chance> March<'a, 't, B, C> {
    pub fn new(
        setup: &Setup,
        seats: usize,
        board: B,
        land: &'a mut Land<'t>,
        record: &'a mut Itinerary,
        mut chance: C,
    ) -> Faultless<Self> {
        record.clear();
        Ok(Self {
            board: RefereedBoard::load(board, land, &setup.terrain)?,
            walk: Walk::start(setup, seats, &mut chance),
            chance,
            max_strength: setup.rules.max_strength,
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

    /// The next step, and the strengths of its recruits. Call it for each seat in order.
    #[inline]
    pub(super) fn step(&mut self, seat: usize) -> Faultless<(Step, &[u32])> {
        if self.record.steps.is_at_end() {
            self.record_step(seat)?;
        }
        let step = self.record.steps.read(1)[0];
        Ok((step, self.record.recruits.read(step.effect.max(0) as usize)))
    }

    /// The pairs that battle once every seat has stepped.
    #[inline]
    pub(super) fn meetings(&mut self) -> &[[usize; 2]] {
        let Itinerary { meetings, meetings_a_turn, .. } = &mut *self.record;
        if meetings_a_turn.is_at_end() {
            self.walk.adjacent_pairs(&mut meetings.items);
            meetings_a_turn.items.push(meetings.items.len() - meetings.position);
        }
        meetings.read(meetings_a_turn.read(1)[0])
    }

    #[inline]
    fn record_step(&mut self, seat: usize) -> Faultless<()> {
        let record = &mut *self.record;
        if record.steps.items.len() + record.recruits.items.len() > LONGEST_RECORD {
            record.clear();
            self.is_whole = false;
        }
        let to = self.walk.step(seat, &mut self.chance);
        let effect = self.board.visit(to, self.walk.torus.index(to))?;
        record.recruits.items.extend((0..effect).map(|_| 1 + self.chance.below(self.max_strength)));
        record.steps.items.push(Step { to, effect, board_count: self.board.count });
        Ok(())
    }
}

#[derive(Default)]
struct Tape<T> {
    items: Vec<T>,
    position: usize,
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
