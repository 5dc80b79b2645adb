//! Bradley-Terry ratings on the Elo scale.

use super::score::Record;

const AVERAGE: f64 = 1500.0;

/// `records[i][j]` is what `i` got against `j`. A lead of 400 means odds of 10 to 1.
///
/// A tie is half a win for each. Every entrant also gets one made-up tie, spread over its
/// opponents, so that a rating is finite even for one that won or lost everything.
pub fn ratings(records: &[Vec<Record>]) -> Vec<f64> {
    let entrants = records.len();
    let made_up = 0.5 / (entrants as f64 - 1.0).max(1.0);
    let wins = |i: usize, j: usize| records[i][j].half_wins() as f64 / 2.0 + made_up;

    // Newman's iteration. It has the fixed point of Zermelo's, and gets there far sooner.
    let mut strengths = vec![1.0; entrants];
    for _ in 0..10_000 {
        let mut largest_change = 0.0f64;
        for i in 0..entrants {
            let (mut up, mut down) = (0.0, 0.0);
            for j in (0..entrants).filter(|&j| j != i) {
                let both = strengths[i] + strengths[j];
                up += wins(i, j) * strengths[j] / both;
                down += wins(j, i) / both;
            }
            largest_change = largest_change.max((up / down / strengths[i] - 1.0).abs());
            strengths[i] = up / down;
        }
        if largest_change < 1e-10 {
            break;
        }
    }
    let points: Vec<f64> = strengths.iter().map(|strength| 400.0 * strength.log10()).collect();
    let mean = points.iter().sum::<f64>() / entrants as f64;
    points.iter().map(|points| (10.0 * (points - mean + AVERAGE)).round() / 10.0).collect()
}

/// The rating that gets this record against opponents rated 1500, with the same made-up tie.
pub fn performance(record: Record) -> f64 {
    let odds = (record.half_wins() + 1) as f64 / (2 * record.losses + record.ties + 1) as f64;
    (10.0 * (AVERAGE + 400.0 * odds.log10())).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(entrants: usize, wins: impl Fn(usize, usize) -> u64) -> Vec<f64> {
        let record = |i, j| Record { wins: wins(i, j), ..Record::default() };
        ratings(
            &(0..entrants)
                .map(|i| (0..entrants).map(|j| record(i, j)).collect())
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn the_ratings_behind_some_results_are_found_again() {
        let truth = [1900.0, 1500.0, 1400.0, 1200.0];
        assert_eq!(
            rate(4, |i, j| (1e8 / (1.0 + 10f64.powf((truth[j] - truth[i]) / 400.0))) as u64),
            truth
        );
    }

    #[test]
    fn extreme_results_give_finite_ratings_in_the_right_order() {
        assert_eq!(rate(3, |_, _| 50), [1500.0; 3]);
        // 200.5 wins to 0.5 is a lead of 400 log10(401).
        assert_eq!(rate(2, |i, _| [200, 0][i]), [2020.6, 979.4]);
        let ladder = rate(60, |i, j| if i < j { 200 } else { 0 });
        assert!(
            ladder.iter().all(|rating| rating.is_finite()) && ladder.is_sorted_by(|a, b| a > b),
            "{ladder:?}"
        );
    }
}
