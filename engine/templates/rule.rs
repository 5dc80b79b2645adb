//! A rule for Blotto. Give it to `engine blotto contest` as `--rule`, or name it as the `rule` of
//! `configs/blotto.toml`.

#![forbid(unsafe_code)]

use army_api::Rule;

/// Each battlefield is shared in proportion to the units on it. Replace this with your own rule.
pub struct MyRule;

impl Rule for MyRule {
    fn points(values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
        // One function for both sides cannot favour a seat.
        [points_of(values, first, second), points_of(values, second, first)]
    }
}

fn points_of(values: &[u32], ours: &[u32], theirs: &[u32]) -> f64 {
    let mut points = 0.0;
    for (field, &value) in values.iter().enumerate() {
        let (ours, theirs) = (f64::from(ours[field]), f64::from(theirs[field]));
        // Points must be finite, and 0 / 0 is not.
        if ours > 0.0 {
            points += f64::from(value) * ours / (ours + theirs);
        }
    }
    points
}

army_api::export! { rule: MyRule }

#[test]
fn an_empty_battlefield_scores_nothing() {
    assert_eq!(MyRule::points(&[2, 9, 1], &[3, 0, 1], &[1, 0, 3]), [1.75, 1.25]);
}
