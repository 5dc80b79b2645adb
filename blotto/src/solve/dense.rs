//! The numbers of a tableau. Side 0 is its rows, and side 1 its columns.

use crate::lanes::Vectors;

#[derive(Default)]
pub struct Matrix {
    rows: Vec<Vec<f64>>,
}

impl Matrix {
    pub fn fill(&mut self, [rows, columns]: [usize; 2], entry: impl Fn(usize, usize) -> f64) {
        let row = |row| (0..columns).map(|column| entry(row, column)).collect();
        self.rows = (0..rows).map(row).collect();
    }

    pub fn push(&mut self, side: usize, line: Vec<f64>) {
        match side {
            0 => self.rows.push(line),
            _ => self.rows.iter_mut().zip(line).for_each(|(row, cell)| row.push(cell)),
        }
    }

    pub fn swap_remove(&mut self, side: usize, index: usize) {
        match side {
            0 => _ = self.rows.swap_remove(index),
            _ => self.rows.iter_mut().for_each(|row| _ = row.swap_remove(index)),
        }
    }

    /// A row, or a column as the dual program sees it, which is negated.
    pub fn line(&self, side: usize, index: usize) -> Vec<f64> {
        match side {
            0 => self.rows[index].clone(),
            _ => self.rows.iter().map(|row| -row[index]).collect(),
        }
    }

    /// What the pivots so far make of a new line, which has these entries for the items that now
    /// label the rows, and the columns.
    pub fn express(&self, side: usize, [for_rows, for_columns]: &[Vec<f64>; 2]) -> Vec<f64> {
        let rows = self.rows.iter().zip(for_rows);
        if side == 1 {
            return rows.map(|(row, entry)| entry + dot(row, for_columns)).collect();
        }
        let mut line = for_columns.clone();
        rows.for_each(|(row, &entry)| subtract(&mut line, entry, row));
        line
    }

    pub fn squared_lengths(&self, side: usize, indices: &[usize]) -> Vec<f64> {
        let mut sums = vec![0.0; if side == 0 { self.rows.len() } else { self.rows[0].len() }];
        Vectors::widest().run(
            #[inline(always)]
            || {
                if side == 0 {
                    for &index in indices {
                        sums[index] = dot(&self.rows[index], &self.rows[index]);
                    }
                } else {
                    for row in &self.rows {
                        sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell * cell);
                    }
                }
            },
        );
        indices.iter().map(|&index| sums[index]).collect()
    }

    /// A Jordan exchange. The weights are one more column and one more row.
    pub fn pivot(
        &mut self,
        row: usize,
        column: usize,
        [row_weights, column_weights]: &mut [Vec<f64>; 2],
    ) {
        let mut pivot_row = std::mem::take(&mut self.rows[row]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        let step = row_weights[row] / pivot;
        Vectors::widest().run(
            #[inline(always)]
            || {
                for (other, weight) in self.rows.iter_mut().zip(&mut *row_weights) {
                    let factor = other.get_mut(column).map_or(0.0, std::mem::take);
                    subtract(other, factor, &pivot_row);
                    *weight -= factor * step;
                }
            },
        );
        let factor = std::mem::take(&mut column_weights[column]);
        subtract(column_weights, factor, &pivot_row);
        (self.rows[row], row_weights[row]) = (pivot_row, step);
    }
}

#[inline(always)]
fn subtract(from: &mut [f64], factor: f64, line: &[f64]) {
    if factor != 0.0 {
        from.iter_mut().zip(line).for_each(|(cell, other)| *cell -= factor * other);
    }
}

/// Keeps sixteen sums, because the compiler may not reorder one.
#[inline(always)]
pub fn dot(first: &[f64], second: &[f64]) -> f64 {
    let (first, first_rest) = first.as_chunks::<16>();
    let (second, second_rest) = second.as_chunks::<16>();
    let mut sums = [0.0; 16];
    for (first, second) in first.iter().zip(second) {
        (0..16).for_each(|lane| sums[lane] += first[lane] * second[lane]);
    }
    sums.into_iter().chain(first_rest.iter().zip(second_rest).map(|(a, b)| a * b)).sum()
}
