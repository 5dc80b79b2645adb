//! A Blotto rule that is a function in a plugin, and what the referee allows it.

use crate::outcome::{Culprit, Fault, OrFault};
use blotto::are_level;
use notice::text::{printable, shorten};
use serde::{Deserialize, Serialize};

/// In size. Sums of such points stay finite however many games are played.
pub const MOST_POINTS: f64 = 1e15;

/// The rule plugin of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedRule {
    pub plugin: String,
    /// Where the plugin was found, and its library's hash. A replay has neither.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hash: String,
}

/// Where it is changes no game. Its name may, since bots are told it.
impl PartialEq for NamedRule {
    fn eq(&self, other: &Self) -> bool {
        (&self.plugin, &self.hash) == (&other.plugin, &other.hash)
    }
}

/// One sentence, for entrants.
pub fn sentence(plugin: &str) -> String {
    printable(&format!("The rule {plugin} gives each side its points."))
}

pub fn are_legal(points: [f64; 2]) -> bool {
    points.iter().all(|points| points.abs() <= MOST_POINTS)
}

pub trait Rule {
    fn culprit(&self) -> Culprit;

    /// The plugin's own answer, which nothing has checked.
    fn ask(&self, values: &[u32], first: &[u32], second: &[u32]) -> OrFault<[f64; 2]>;

    /// Each side's points. Every game is asked from both seats, so no favour goes unseen.
    #[inline]
    fn points(&self, values: &[u32], first: &[u32], second: &[u32]) -> OrFault<[f64; 2]> {
        let ask = |first, second| match self.ask(values, first, second) {
            Ok(points) if are_legal(points) => Ok(points),
            answer => Err(illegal(self.culprit(), answer, first, second)),
        };
        let (seated, [theirs, ours]) = (ask(first, second)?, ask(second, first)?);
        if seated != [ours, theirs] && !differ_by_rounding(values, seated, [ours, theirs]) {
            let (game, [won, lost]) = (against(first, second), seated);
            let flaw = match ask(first, second)? {
                [again, and] if [again, and] != seated => format!(
                    "keeps state or uses chance: it scored {game} as {won} to {lost}, and then as {again} to {and}"
                ),
                _ => format!(
                    "favours a seat: it scored {game} as {won} to {lost}, but gave those same allocations {ours} to {theirs} once they had changed seats"
                ),
            };
            return Err(Fault::new(self.culprit(), flaw));
        }
        // The mean is the same from either seat to the last bit. Adding 0 makes -0 plain.
        let [ours, theirs] = [seated[0] + ours, seated[1] + theirs].map(|sum| sum / 2.0 + 0.0);
        Ok(if are_level(ours, theirs) { [ours.max(theirs); 2] } else { [ours, theirs] })
    }
}

/// One side's points may be what is left of the whole, and then carry the whole's rounding.
fn differ_by_rounding(values: &[u32], once: [f64; 2], again: [f64; 2]) -> bool {
    let total: f64 = values.iter().copied().map(f64::from).sum();
    let whole = total.max(once[0].abs()).max(once[1].abs());
    [0, 1].into_iter().all(|side| are_level(whole, whole + (once[side] - again[side])))
}

#[cold]
fn illegal(
    culprit: Culprit,
    answer: OrFault<[f64; 2]>,
    first: &[u32],
    second: &[u32],
) -> Box<Fault> {
    let game = against(first, second);
    let flaw = match answer {
        Ok([won, lost]) => format!(
            "scored {game} as {won:?} to {lost:?}, but points must be finite, and at most {MOST_POINTS:e} in size"
        ),
        Err(fault) => format!("{}, on {game}", fault.message),
    };
    Fault::new(culprit, flaw)
}

fn against(first: &[u32], second: &[u32]) -> String {
    [first, second].map(|allocation| shorten(&format!("{allocation:?}"), 100)).join(" against ")
}

#[cfg(test)]
mod tests {
    use super::*;

    struct ByFirstCounts(fn(f64, f64) -> [f64; 2]);

    impl Rule for ByFirstCounts {
        fn culprit(&self) -> Culprit {
            Culprit::AddOn
        }

        fn ask(&self, _: &[u32], first: &[u32], second: &[u32]) -> OrFault<[f64; 2]> {
            Ok(self.0(first[0].into(), second[0].into()))
        }
    }

    #[test]
    fn rounding_is_no_favour_but_the_least_tie_break_is() {
        let remainder = ByFirstCounts(|a, b| [a / (a + b) * 55.0, 55.0 - a / (a + b) * 55.0]);
        for (first, second) in [(1, 2), (7, 7), (1, 999_999_999), (0, 3)] {
            let [won, lost] = remainder.points(&[55], &[first], &[second]).unwrap();
            assert_eq!(remainder.points(&[55], &[second], &[first]).unwrap(), [lost, won]);
        }
        let tie_break = ByFirstCounts(|a, b| [a + 1e-9, b]);
        let fault = tie_break.points(&[55], &[3], &[3]).unwrap_err();
        assert!(fault.message.starts_with("favours a seat"), "{}", fault.message);
    }
}
