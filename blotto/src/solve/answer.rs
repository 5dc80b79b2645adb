//! What the solver answers with.

use serde::{Deserialize, Serialize};

/// No answer is given with a larger gap than this.
pub const LARGEST_GAP: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The expected margin in points.
    Points,
    /// The chance of a win less the chance of a loss.
    Wins,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weighted {
    pub allocation: Vec<u32>,
    pub probability: f64,
}

pub type Mix = Vec<Weighted>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Equilibrium {
    pub objective: Objective,
    pub values: Vec<u32>,
    pub units: [u32; 2],
    /// To the first side.
    pub value: f64,
    /// What the two sides together would gain by their best replies. The true value is within this.
    pub gap: f64,
    pub strategies: [Mix; 2],
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    TooLarge(String),
    #[error("the solver lost too much precision on this game: {0}")]
    Imprecise(String),
}

/// Drops the weights that are only rounding, scales the rest to add up to 1, and puts the largest first.
pub fn tidy(weights: impl IntoIterator<Item = (Vec<u32>, f64)>) -> Mix {
    let kept = weights.into_iter().filter(|&(_, weight)| weight > 1e-15);
    let mut mix: Mix =
        kept.map(|(allocation, probability)| Weighted { allocation, probability }).collect();
    let total: f64 = mix.iter().map(|part| part.probability).sum();
    mix.iter_mut().for_each(|part| part.probability /= total);
    mix.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    mix
}
