//! The changes to the handout's rules that contests most often make.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The default is the handout's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRules {
    #[serde(skip_serializing_if = "Ties::are_split")]
    pub ties: Ties,
    /// The lead that takes a battlefield: one for each, one for all, or none to mean 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub margin: Vec<u32>,
    /// Whoever takes this many battlefields in a row gets all the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak: Option<u32>,
}

/// What becomes of a battlefield that nobody takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    #[default]
    Split,
    None,
}

impl Ties {
    pub fn are_split(&self) -> bool {
        *self == Self::Split
    }

    /// How many halves of the battlefield's value each side gets.
    pub fn halves(self) -> u64 {
        u64::from(self.are_split())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Split => "split",
            Self::None => "none",
        }
    }
}

/// A rule that does not suit the battlefields.
#[derive(Debug, PartialEq)]
pub struct Misfit {
    /// `margin` or `streak`.
    pub key: &'static str,
    pub cause: String,
    pub remedy: String,
}

impl HouseRules {
    /// The rules in their shortest form, so that those that read the same are equal.
    pub fn fitted(mut self, battlefields: usize) -> Result<Self, Misfit> {
        let misfit = |key, cause: String, remedy: String| Err(Misfit { key, cause, remedy });
        let margins = self.margin.len();
        if margins > 1 && margins != battlefields {
            let cause =
                format!("there are {margins} margins, but the battlefields number {battlefields}");
            return misfit("margin", cause, "give one margin for all, or one for each".into());
        }
        if self.margin.contains(&0) {
            let cause = "with a margin of 0, both sides would take a level battlefield";
            return misfit("margin", cause.into(), "give 1 or more".into());
        }
        if let Some(streak) = self.streak.filter(|&run| run == 0 || run as usize > battlefields) {
            let cause = format!("nobody can take a streak of {streak}");
            let remedy = format!("give 1 to {battlefields}, the number of battlefields");
            return misfit("streak", cause, remedy);
        }
        if self.margin.windows(2).all(|pair| pair[0] == pair[1]) {
            self.margin.truncate(usize::from(self.margin_at(0) > 1));
        }
        Ok(self)
    }

    pub fn are_the_handouts(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    pub fn margin_at(&self, battlefield: usize) -> u32 {
        *self.margin.get(battlefield).or(self.margin.first()).unwrap_or(&1)
    }

    /// One for each battlefield.
    pub fn margins(&self, battlefields: usize) -> Vec<u32> {
        (0..battlefields).map(|battlefield| self.margin_at(battlefield)).collect()
    }

    /// Whether each side gets each battlefield, by a lead or by a streak. Without branches, since
    /// who takes a battlefield cannot be predicted.
    #[inline]
    pub fn takers(&self, first: &[u32], second: &[u32]) -> impl Iterator<Item = [bool; 2]> {
        let (streak, mut runs) = (self.streak.unwrap_or(u32::MAX), [0u32; 2]);
        first.iter().zip(second).enumerate().map(move |(battlefield, (&first, &second))| {
            let lead = i64::from(first) - i64::from(second);
            let margin = i64::from(self.margin_at(battlefield));
            let swept = runs.map(|run| run >= streak);
            let takes = [
                swept[0] | (!swept[1] & (lead >= margin)),
                swept[1] | (!swept[0] & (-lead >= margin)),
            ];
            runs = [0, 1].map(|side| (runs[side] + 1) * u32::from(takes[side]));
            takes
        })
    }

    /// Twice each side's points, which keeps them whole.
    #[inline]
    pub fn half_points(&self, values: &[u32], first: &[u32], second: &[u32]) -> [u64; 2] {
        let (mut total, mut taken) = (0, [0; 2]);
        for (&value, takes) in values.iter().zip(self.takers(first, second)) {
            total += u64::from(value);
            taken = [0, 1].map(|side| taken[side] + u64::from(value) * u64::from(takes[side]));
        }
        let shared = (total - taken[0] - taken[1]) * self.ties.halves();
        taken.map(|taken| 2 * taken + shared)
    }

    #[inline]
    pub fn points(&self, values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
        self.half_points(values, first, second).map(|halves| halves as f64 / 2.0)
    }
}

/// One sentence, for entrants.
impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.margin[..] {
            [] | [1] => write!(f, "More units take a battlefield")?,
            [margin] => write!(f, "A lead of {margin} units takes a battlefield")?,
            margins => {
                let margins: Vec<String> = margins.iter().map(u32::to_string).collect();
                write!(f, "Leads of {} units take the battlefields", margins.join(", "))?;
            }
        }
        let and = if self.streak.is_none() { "and " } else { "" };
        match self.ties {
            Ties::Split => write!(f, ", {and}one that nobody takes is shared")?,
            Ties::None => write!(f, ", {and}one that nobody takes scores nothing")?,
        }
        if let Some(streak) = self.streak {
            write!(f, ", and whoever first takes {streak} in a row gets all the rest")?;
        }
        write!(f, ".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(ties: Ties, margin: &[u32], streak: Option<u32>) -> HouseRules {
        HouseRules { ties, margin: margin.to_vec(), streak }
    }

    #[test]
    fn games_worked_by_hand() {
        let values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
        let first = [10, 10, 10, 10, 20, 0, 0, 0, 20, 20];
        let second = [20, 0, 10, 5, 10, 5, 10, 20, 0, 0];
        for (rules, points) in [
            (rules(Ties::Split, &[], None), [31.5, 23.5]),
            (rules(Ties::None, &[], None), [30.0, 22.0]),
            (rules(Ties::None, &[], Some(3)), [11.0, 41.0]),
            // The third battlefield is level, which ends the run that the second began.
            (rules(Ties::None, &[], Some(2)), [51.0, 1.0]),
            (rules(Ties::Split, &[], Some(2)), [52.5, 2.5]),
            (rules(Ties::Split, &[], Some(1)), [0.0, 55.0]),
            (rules(Ties::None, &[10], None), [26.0, 16.0]),
            (rules(Ties::Split, &[11], None), [33.0, 22.0]),
            (rules(Ties::None, &[1, 1, 1, 1, 1, 1, 11, 1, 1, 21], Some(3)), [20.0, 15.0]),
            (rules(Ties::Split, &[u32::MAX], None), [27.5, 27.5]),
        ] {
            assert_eq!(rules.points(&values, &first, &second), points, "{rules}");
        }
    }

    #[test]
    fn rules_that_read_the_same_are_equal() {
        assert!(rules(Ties::Split, &[1, 1, 1], None).fitted(3).unwrap().are_the_handouts());
        assert_eq!(rules(Ties::Split, &[2, 2, 2], None).fitted(3).unwrap().margin, [2]);
        assert_eq!(rules(Ties::Split, &[1, 2, 2], None).fitted(3).unwrap().margin, [1, 2, 2]);
    }
}
