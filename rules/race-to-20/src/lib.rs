//! `RaceTo20`: battlefields are fought in order, and the game stops as soon as a side has 20 points.
//!
//! The late battlefields are worth most, but may never be fought.

#![forbid(unsafe_code)]

use army_api::Rule;
use std::cmp::Ordering;

const GOAL: f64 = 20.0;

pub struct RaceTo20;

impl Rule for RaceTo20 {
    fn points(values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
        let mut points = [0.0; 2];
        for (field, &value) in values.iter().enumerate() {
            let share = match first[field].cmp(&second[field]) {
                Ordering::Greater => 1.0,
                Ordering::Equal => 0.5,
                Ordering::Less => 0.0,
            };
            points[0] += f64::from(value) * share;
            points[1] += f64::from(value) * (1.0 - share);
            if points[0] >= GOAL || points[1] >= GOAL {
                break;
            }
        }
        points
    }
}

army_api::export! { rule: RaceTo20 }

#[test]
fn what_lies_past_the_goal_is_never_fought() {
    assert_eq!(RaceTo20::points(&[15, 10, 99], &[2, 1, 0], &[0, 1, 2]), [20.0, 5.0]);
}
