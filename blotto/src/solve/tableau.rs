//! The simplex method on a dense tableau that can gain and lose both constraints and variables.
//!
//! A game's programs are small, have few zeros, and change a line at a time. A sparse solver is
//! several times slower on them.

use super::dense::{Matrix, dot};

/// Maximise `gain · x`, where `A x ≤ bound` and `x ≥ 0`. No bound may be negative.
pub trait Program {
    /// What a constraint or a variable stands for.
    type Item: PartialEq;
    fn entry(&self, constraint: &Self::Item, variable: &Self::Item) -> f64;
    fn bound(&self, constraint: &Self::Item) -> f64;
    fn gain(&self, variable: &Self::Item) -> f64;
    /// Whether it may be dropped when it has not mattered for a while.
    fn may_go(item: &Self::Item) -> bool;
}

/// The side whose items start as rows.
pub const CONSTRAINTS: usize = 0;
/// The side whose items start as columns.
pub const VARIABLES: usize = 1;

const SMALLEST_PIVOT: f64 = 1e-9;
const ROUNDS_BETWEEN_REBUILDS: u32 = 200;
const REFINEMENTS: usize = 3;
const MOST_ATTEMPTS: usize = 20;

struct Label<I> {
    item: I,
    side: usize,
    /// The last round in which it mattered.
    last_used: u32,
}

/// Rows and columns are treated alike, since the primal method is the dual method on the transpose.
/// A pivot swaps a row's label with a column's. An item is in the solution while it is away from
/// its own side.
pub struct Tableau<P: Program> {
    program: P,
    /// Of the rows, and of the columns.
    labels: [Vec<Label<P::Item>>; 2],
    /// Of the rows, and of the columns. None is negative at the optimum.
    weights: [Vec<f64>; 2],
    cells: Matrix,
    tolerance: f64,
    round: u32,
}

impl<P: Program> Tableau<P> {
    /// The caller must notice gains as small as `precision`, so the tableau works to less than that.
    pub fn new(program: P, precision: f64) -> Self {
        let tolerance = precision / 100.0;
        let (labels, weights, cells) = Default::default();
        Self { program, labels, weights, cells, tolerance, round: 0 }
    }

    /// The variables' values, or the constraints' dual values. Any that is left out is 0.
    pub fn solution(&self, side: usize) -> impl Iterator<Item = (&P::Item, f64)> {
        let lines = self.labels[1 - side].iter().zip(&self.weights[1 - side]);
        lines.filter(move |(label, _)| label.side == side).map(|(label, &w)| (&label.item, w))
    }

    /// Returns whether any of them was new.
    pub fn add(&mut self, side: usize, items: impl IntoIterator<Item = P::Item>) -> bool {
        let before = self.labels[side].len();
        for item in items {
            if !self.labels.iter().flatten().any(|label| label.side == side && label.item == item) {
                self.push(side, item);
            }
        }
        self.labels[side].len() > before
    }

    fn push(&mut self, side: usize, item: P::Item) {
        let entry = |other: &Label<P::Item>| {
            if other.side == side { 0.0 } else { self.entry(side, &item, &other.item) }
        };
        let entries =
            self.labels.each_ref().map(|labels| labels.iter().map(entry).collect::<Vec<_>>());
        let weight = self.weight_of(side, &item, dot(&entries[side], &self.weights[side]));
        let line = self.cells.express(side, &entries);
        self.cells.push(side, line);
        self.weights[side].push(weight);
        self.labels[side].push(Label { item, side, last_used: self.round });
    }

    fn entry(&self, side: usize, item: &P::Item, other: &P::Item) -> f64 {
        match side {
            CONSTRAINTS => self.program.entry(item, other),
            _ => self.program.entry(other, item),
        }
    }

    /// A constraint's slack or a variable's reduced cost, from its sum over the other's solution.
    fn weight_of(&self, side: usize, item: &P::Item, sum: f64) -> f64 {
        match side {
            CONSTRAINTS => self.program.bound(item) - sum,
            _ => sum - self.program.gain(item),
        }
    }

    /// The same, from the program's own entries.
    fn weigh(&self, side: usize, item: &P::Item) -> f64 {
        let terms =
            self.solution(1 - side).map(|(other, weight)| weight * self.entry(side, item, other));
        self.weight_of(side, item, terms.sum())
    }

    /// Optimises, and lets `grow` add items, until it adds none to a solution that is free of
    /// rounding. Rounding can also defeat it, so the caller must check the solution.
    pub fn solve(&mut self, mut grow: impl FnMut(&mut Self) -> bool) {
        loop {
            self.optimise();
            if !grow(self) {
                self.rebuild();
                for _ in 0..REFINEMENTS {
                    self.optimise();
                    self.refine();
                }
                self.optimise();
                if !grow(self) {
                    return;
                }
            }
            self.round += 1;
            self.drop_unused();
            if self.round.is_multiple_of(ROUNDS_BETWEEN_REBUILDS) {
                self.rebuild();
            }
        }
    }

    fn drop_unused(&mut self) {
        // It grows, so that the same items cannot come and go for ever.
        let patience = 10 + self.round / 50;
        for side in [CONSTRAINTS, VARIABLES] {
            for index in (0..self.labels[side].len()).rev() {
                let label = &mut self.labels[side][index];
                if label.side != side || self.weights[side][index] <= self.tolerance {
                    label.last_used = self.round;
                } else if self.round - label.last_used > patience && P::may_go(&label.item) {
                    self.labels[side].swap_remove(index);
                    self.weights[side].swap_remove(index);
                    self.cells.swap_remove(side, index);
                }
            }
        }
    }

    fn optimise(&mut self) {
        for _ in 0..MOST_ATTEMPTS {
            if self.weights.iter().flatten().all(|&weight| weight >= -self.tolerance) {
                return;
            }
            if !(self.mend(CONSTRAINTS) && self.mend(VARIABLES)) {
                self.rebuild();
            }
        }
    }

    /// Pivots until `side` has no negative weight: the dual method for rows, the primal for columns.
    /// Returns false if rounding has made that impossible.
    fn mend(&mut self, side: usize) -> bool {
        // Uneven nudges break the ties that a game is full of, on which the method would stall.
        let nudged = |(index, weight): (usize, &f64)| {
            weight.max(self.tolerance * (1.0 + (index as f64 * std::f64::consts::SQRT_2).fract()))
        };
        let mut room: Vec<f64> = self.weights[1 - side].iter().enumerate().map(nudged).collect();
        for _ in 0..20 * (room.len() + self.labels[side].len()) {
            let Some(leaving) = self.steepest(side) else { return true };
            let line = self.cells.line(side, leaving);
            let Some(entering) = self.nearest(&line, &room) else { return false };
            let step = room[entering].max(0.0) / -line[entering];
            room.iter_mut().zip(&line).for_each(|(room, cell)| *room += step * cell);
            room[entering] = step;
            match side {
                CONSTRAINTS => self.pivot(leaving, entering),
                _ => self.pivot(entering, leaving),
            }
        }
        false
    }

    /// The line whose negative weight is largest for its length (Forrest and Goldfarb, 1992).
    fn steepest(&self, side: usize) -> Option<usize> {
        let weights = &self.weights[side];
        let negative: Vec<usize> =
            (0..weights.len()).filter(|&index| weights[index] < -self.tolerance).collect();
        if negative.len() < 2 {
            return negative.first().copied();
        }
        let lengths = negative.iter().zip(self.cells.squared_lengths(side, &negative));
        let slopes =
            lengths.map(|(&index, length)| (weights[index].powi(2) / (1.0 + length), index));
        slopes.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    /// The largest pivot among those that run out of room at about the same step (Harris, 1973).
    fn nearest(&self, line: &[f64], room: &[f64]) -> Option<usize> {
        let blocking = || (0..line.len()).filter(|&index| line[index] < -SMALLEST_PIVOT);
        let step = |index: usize, slack: f64| (room[index].max(0.0) + slack) / -line[index];
        let longest = blocking().map(|index| step(index, self.tolerance)).reduce(f64::min)?;
        blocking()
            .filter(|&index| step(index, 0.0) <= longest)
            .min_by(|&a, &b| line[a].total_cmp(&line[b]))
    }

    fn pivot(&mut self, row: usize, column: usize) {
        self.cells.pivot(row, column, &mut self.weights);
        let [rows, columns] = &mut self.labels;
        std::mem::swap(&mut rows[row], &mut columns[column]);
    }

    /// Works out the same tableau afresh, which sheds the rounding of all the pivots so far.
    fn rebuild(&mut self) {
        let [rows, columns] = std::mem::take(&mut self.labels);
        let is_constraint = |label: &Label<P::Item>| label.side == CONSTRAINTS;
        let (idle_constraints, variables): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(is_constraint);
        let (constraints, idle_variables): (Vec<_>, Vec<_>) =
            columns.into_iter().partition(is_constraint);
        let used = variables.len();
        self.labels = [[constraints, idle_constraints], [variables, idle_variables]]
            .map(|parts| parts.into_iter().flatten().collect());
        let [rows, columns] = &self.labels;
        self.cells.fill([rows.len(), columns.len()], |row, column| {
            self.program.entry(&rows[row].item, &columns[column].item)
        });
        self.weights = [CONSTRAINTS, VARIABLES].map(|side| {
            self.labels[side].iter().map(|label| self.weight_of(side, &label.item, 0.0)).collect()
        });
        for column in 0..used {
            let sizes: Vec<f64> =
                self.cells.line(VARIABLES, column).into_iter().map(f64::abs).collect();
            let free = (0..used).filter(|&row| self.labels[0][row].side == CONSTRAINTS);
            let largest = free.max_by(|&a, &b| sizes[a].total_cmp(&sizes[b]));
            if let Some(row) = largest.filter(|&row| sizes[row] > SMALLEST_PIVOT) {
                self.pivot(row, column);
            }
        }
    }

    /// One step of iterative refinement: corrects the weights by what they fail to add up to.
    fn refine(&mut self) {
        for side in [CONSTRAINTS, VARIABLES] {
            let residuals = [CONSTRAINTS, VARIABLES].map(|place| {
                let lines = self.labels[place].iter().zip(&self.weights[place]);
                let residuals = lines.map(|(label, &weight)| match label.side {
                    other if other != side => 0.0,
                    _ if place == side => self.weigh(side, &label.item) - weight,
                    _ => self.weigh(side, &label.item),
                });
                residuals.collect()
            });
            let corrections = self.cells.express(1 - side, &residuals);
            self.weights[side].iter_mut().zip(corrections).for_each(|(weight, by)| *weight += by);
        }
    }
}
