//! Where the armies are, and how they move.

use super::torus::Torus;
use super::{Point, Setup};
use crate::chance::Chance;

const VACANT: u16 = u16::MAX;

pub struct Walk {
    pub torus: Torus,
    /// By seat.
    pub places: Vec<Point>,
    /// By cell: the seat that stands there.
    occupants: Vec<u16>,
}

impl Walk {
    /// Puts each army on a random vacant cell.
    pub fn start(setup: &Setup, seats: usize, chance: &mut impl Chance) -> Self {
        let mut walk = Self::from_places(setup, &[]);
        while walk.places.len() < seats {
            let point = walk.torus.point(chance.below(walk.torus.cells()));
            if walk.occupant(point).is_none() {
                walk.add(point);
            }
        }
        walk
    }

    pub fn from_places(setup: &Setup, places: &[Point]) -> Self {
        let torus = Torus::new(setup.terrain.size, setup.rules.neighbours);
        let mut walk =
            Self { occupants: vec![VACANT; torus.cells() as usize], torus, places: Vec::new() };
        places.iter().for_each(|&point| walk.add(point));
        walk
    }

    fn add(&mut self, point: Point) {
        self.occupants[self.torus.index(point)] = self.places.len() as u16;
        self.places.push(point);
    }

    /// Moves an army to a random vacant neighbour, if it has one.
    #[inline(always)]
    pub fn step(&mut self, seat: usize, chance: &mut impl Chance) -> Point {
        let from = self.places[seat];
        loop {
            let to = self.torus.neighbour(from, chance.below(self.torus.neighbour_count()));
            if self.occupant(to).is_none() {
                self.put(seat, to);
                return to;
            }
            if self.is_hemmed_in(seat) {
                return from;
            }
        }
    }

    pub fn is_hemmed_in(&self, seat: usize) -> bool {
        self.torus.neighbours(self.places[seat]).all(|point| self.occupant(point).is_some())
    }

    #[inline]
    pub fn occupant(&self, point: Point) -> Option<usize> {
        let seat = self.occupants[self.torus.index(point)];
        (seat != VACANT).then_some(seat.into())
    }

    #[inline]
    pub fn put(&mut self, seat: usize, to: Point) {
        self.occupants[self.torus.index(self.places[seat])] = VACANT;
        self.occupants[self.torus.index(to)] = seat as u16;
        self.places[seat] = to;
    }

    /// Adds the pairs of adjacent armies to `pairs`, in seat order.
    #[inline(always)]
    pub fn adjacent_pairs(&self, pairs: &mut Vec<[usize; 2]>) {
        let start = pairs.len();
        // The last seat has nobody after it.
        for (seat, &place) in self.places[..self.places.len() - 1].iter().enumerate() {
            for point in self.torus.neighbours(place) {
                // One test and not two, since a vacant cell wraps round to 0.
                let other = self.occupants[self.torus.index(point)].wrapping_add(1);
                if usize::from(other) > seat + 1 {
                    pairs.push([seat, usize::from(other) - 1]);
                }
            }
        }
        pairs[start..].sort_unstable();
    }
}
