//! The shape of the board: a square whose opposite edges meet.

use super::{Neighbourhood, Point};

/// Moves are drawn by their index here, so the order must not change.
const STEPS: [[i64; 2]; 8] = [[-1, 0], [0, 1], [1, 0], [0, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]];

pub struct Torus {
    pub size: u32,
    /// The steps to distinct other cells, as offsets from 0 to `size - 1`.
    steps: Vec<Point>,
}

impl Torus {
    pub fn new(size: u32, neighbourhood: Neighbourhood) -> Self {
        let mut steps = Vec::new();
        for step in &STEPS[..neighbourhood as usize] {
            let step = step.map(|offset| offset.rem_euclid(size.into()) as u32);
            if step != [0, 0] && !steps.contains(&step) {
                steps.push(step);
            }
        }
        Self { size, steps }
    }

    pub fn cells(&self) -> u32 {
        self.size * self.size
    }

    #[inline]
    pub fn index(&self, [row, column]: Point) -> usize {
        (row * self.size + column) as usize
    }

    pub fn point(&self, index: u32) -> Point {
        [index / self.size, index % self.size]
    }

    #[inline]
    pub fn neighbour_count(&self) -> u32 {
        self.steps.len() as u32
    }

    #[inline]
    pub fn neighbour(&self, [row, column]: Point, which: u32) -> Point {
        let wrap = |sum: u32| if sum >= self.size { sum - self.size } else { sum };
        let [down, right] = self.steps[which as usize];
        [wrap(row + down), wrap(column + right)]
    }

    #[inline]
    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> {
        (0..self.neighbour_count()).map(move |which| self.neighbour(point, which))
    }
}
