//! What a rule is, and which shortcuts hold for it. [`Scoring::points`] is the plain version, which
//! every fast one is tested against.

use crate::HouseRules;
use std::fmt;
use std::sync::Arc;

/// Each side's points, from the battlefields' values and the two allocations. They are finite, and
/// the same from either seat: whoever supplies the function sees to that.
pub type Points = dyn Fn(&[u32], &[u32], &[u32]) -> [f64; 2] + Send + Sync;

#[derive(Clone)]
pub enum Scoring {
    House(HouseRules),
    /// A rule of which nothing is known. Call it from one thread at a time.
    Custom(Arc<Points>),
}

impl Default for Scoring {
    fn default() -> Self {
        Self::House(HouseRules::default())
    }
}

impl Scoring {
    #[inline]
    pub fn points(&self, values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
        match self {
            Self::House(rules) => rules.points(values, first, second),
            Self::Custom(points) => {
                let [ours, theirs] = points(values, first, second);
                if are_level(ours, theirs) { [ours.max(theirs); 2] } else { [ours, theirs] }
            }
        }
    }

    /// The rules, if more units on a battlefield never give their side fewer points, or the other
    /// side more. Then the top ends of ranges of counts bound all that lies within them.
    pub fn monotone(&self) -> Option<&HouseRules> {
        match self {
            Self::House(rules) => Some(rules),
            Self::Custom(_) => None,
        }
    }

    /// Whether each battlefield scores by itself, so that points can be summed a column at a time.
    pub fn is_a_sum(&self) -> bool {
        self.monotone().is_some_and(|rules| rules.streak.is_none())
    }

    /// Whether the handout's rules would name the same winner of every game. Then only the order of
    /// the counts matters, and `lanes::gain` holds. Ties add to both sides alike, so they may differ.
    pub fn has_the_handouts_winners(&self) -> bool {
        self.is_a_sum() && self.monotone().is_some_and(|rules| rules.margin.iter().all(|&m| m == 1))
    }
}

impl fmt::Debug for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::House(rules) => rules.fmt(f),
            Self::Custom(_) => f.write_str("Custom"),
        }
    }
}

/// Whether two numbers of points differ by no more than rounding, as 0.1 + 0.2 and 0.3 do.
#[inline]
pub fn are_level(first: f64, second: f64) -> bool {
    (first - second).abs() <= 1e-12 * first.abs().max(second.abs())
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::field::tests::random_field;
    use crate::{Battlefields, Ties};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    /// Any mixture of the house rules, and now and then none.
    pub fn random_rules(battlefields: usize, seed: u64) -> HouseRules {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let margins = [0, 1, battlefields][chance.random_range(0..3)];
        HouseRules {
            ties: [Ties::Split, Ties::None][chance.random_range(0..2)],
            margin: (0..margins).map(|_| chance.random_range(1..=4)).collect(),
            streak: chance.random_bool(0.4).then(|| chance.random_range(1..=battlefields as u32)),
        }
    }

    /// Each battlefield is shared in proportion to the cubes of the counts, less a point for each
    /// unit of the largest stack. It is not monotone, whole, or always positive.
    pub fn awkward_rule() -> Scoring {
        let side = |values: &[u32], ours: &[u32], theirs: &[u32]| {
            let cube = |count: u32| f64::from(count).powi(3);
            let shares = (0..values.len()).map(|at| {
                f64::from(values[at]) * cube(ours[at]) / (cube(ours[at]) + cube(theirs[at]) + 1.0)
            });
            shares.sum::<f64>() - f64::from(*ours.iter().max().unwrap())
        };
        Scoring::Custom(Arc::new(move |values, first, second| {
            [side(values, first, second), side(values, second, first)]
        }))
    }

    #[test]
    fn each_shortcut_holds_where_it_is_claimed() {
        let values = [3, 1, 4, 1, 5, 9];
        for seed in 0..300 {
            let mut field = random_field(&values, 18, 12, seed);
            field.scoring = Scoring::House(random_rules(values.len(), seed));
            let scoring = &field.scoring;
            for ours in field.allocations() {
                if scoring.is_a_sum() {
                    let by_column = (0..6).map(|at| field.column(at).half_points(ours[at]));
                    assert_eq!(by_column.sum::<u64>() as f64 / 2.0, field.play(ours).points);
                }
                for (theirs, at) in field.allocations().zip((0..6).cycle()) {
                    let [won, lost] = scoring.points(&values, ours, theirs);
                    assert_eq!(scoring.points(&values, theirs, ours), [lost, won]);
                    if scoring.has_the_handouts_winners() {
                        assert_eq!(field.battlefields.margin(ours, theirs) as f64, won - lost);
                    }
                    let mut more = ours.to_vec();
                    more[at] += 1;
                    let after = scoring.points(&values, &more, theirs);
                    assert!(after[0] >= won && after[1] <= lost, "{scoring:?}");
                    if !field.column(at).counts_worth_trying(19).contains(&more[at]) {
                        assert_eq!(after, [won, lost], "{scoring:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn the_scorers_rule_is_the_default() {
        let field = random_field(&[3, 1, 4, u32::MAX], 6, 40, 1);
        let values = field.battlefields.values();
        for (first, second) in field.allocations().zip(field.allocations().skip(1)) {
            assert_eq!(
                Battlefields::new(values.to_vec()).half_points(first, second),
                HouseRules::default().half_points(values, first, second)
            );
        }
    }

    #[test]
    fn rounding_decides_no_game() {
        let scoring = Scoring::Custom(Arc::new(|_, _, _| [0.1 + 0.2, 0.3]));
        let [first, second] = scoring.points(&[1], &[1], &[1]);
        assert_eq!(first, second);
    }
}
