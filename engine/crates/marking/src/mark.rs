//! A student's mark, once the instructor has had the last word.

use crate::adjustments::{Adjustment, Ruling};
use crate::assessment::{Assessment, Hold, Part};
use notice::problem::Problem;

const UNSENT: &str =
    "`accept` could not upload it, so give its number in its student's row, and in this one";

#[derive(Clone)]
pub struct Mark {
    pub parts: Vec<Part>,
    /// Not rounded. A held one is only proposed, and is `None` if nothing could be measured.
    pub value: Option<f64>,
    pub out_of: f64,
    pub held: Option<String>,
    /// What the instructor changed, for the student.
    pub changes: Vec<String>,
    pub comments: Vec<String>,
}

impl Mark {
    /// The adjustments apply in order.
    pub fn new(assessment: &Assessment, adjustments: &[&Adjustment]) -> Result<Self, Problem> {
        let mut parts = assessment.parts.clone();
        let unfilled = fill_by_hand(&mut parts, adjustments)?;
        let out_of: f64 = parts.iter().map(|part| part.most * part.weight()).sum();
        let mut value: f64 = parts.iter().map(|part| part.earned * part.weight()).sum();
        let (mut hold, mut waits_for_hand) = (assessment.hold.as_ref(), !unfilled.is_empty());
        let (mut changes, mut unsent) = (Vec::new(), None);
        for adjustment in adjustments {
            match adjustment.ruling {
                Some(Ruling::Replace(mark)) => {
                    (value, hold, waits_for_hand) =
                        (adjustment.within(mark, out_of, "mark")?, None, false);
                    changes = vec![format!("Your instructor set the mark to {mark}.")];
                }
                Some(Ruling::Accept) if assessment.is_nobodys => unsent = hold.map(|_| UNSENT),
                // Accepting one doubt must not turn a later crash of the machine into a 0.
                Some(Ruling::Accept) => hold = hold.filter(|it| matches!(it, Hold::Machine(_))),
                None => {}
            }
            if let Some(add) = adjustment.add {
                value += adjustment.within(add.abs(), out_of, "add")?.copysign(add);
                let verb = if add < 0.0 { "took off" } else { "added" };
                changes.push(format!("Your instructor {verb} {}.", add.abs()));
            }
        }
        let waiting =
            waits_for_hand.then(|| format!("{} must be marked by hand", unfilled.join(" and ")));
        let reasons: Vec<&str> =
            hold.map(Hold::reason).into_iter().chain(unsent).chain(waiting.as_deref()).collect();
        let comments = adjustments.iter().map(|it| it.comment.clone()).filter(|it| !it.is_empty());
        Ok(Self {
            parts,
            value: matches!(hold, None | Some(Hold::Doubt(_))).then_some(value.max(0.0)),
            out_of,
            held: (!reasons.is_empty()).then(|| reasons.join("; ")),
            changes,
            comments: comments.collect(),
        })
    }

    /// As it is shown.
    pub fn rounded(&self) -> Option<f64> {
        self.value.map(to_hundredths)
    }

    /// Of full marks, unless it is held.
    pub fn share(&self) -> Option<f64> {
        self.value.filter(|_| self.held.is_none()).map(|value| value / self.out_of)
    }
}

/// Returns the names of the parts that are still to be filled in.
fn fill_by_hand(parts: &mut [Part], adjustments: &[&Adjustment]) -> Result<Vec<String>, Problem> {
    let mut unfilled = Vec::new();
    for part in parts.iter_mut().filter(|part| part.is_by_hand) {
        match adjustments.iter().rev().find_map(|it| Some((it, *it.by_hand.get(&part.name)?))) {
            Some((adjustment, earned)) => {
                part.earned = adjustment.within(earned, part.most, &part.name)?;
                part.why = "your instructor marked it".to_owned();
            }
            None if unfilled.contains(&part.name) => {}
            None => unfilled.push(part.name.clone()),
        }
    }
    Ok(unfilled)
}

/// Marks are rounded once, on their way out.
pub fn to_hundredths(marks: f64) -> f64 {
    (marks * 100.0).round() / 100.0 + 0.0
}
