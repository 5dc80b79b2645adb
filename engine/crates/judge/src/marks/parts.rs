//! From checks and games to the parts of a mark.

use super::assessment::{Assessment, Likeness, Part, to_hundredths};
use super::duel::Duel;
use super::scheme::Scheme;
use crate::check::{Check, Checkup, SIZES, Status, Topic};

/// What came of one part.
enum Attainment {
    Share(f64, String),
    /// It earns nothing, and a person should look.
    Unsettled(String),
}

/// No marks at all, for one reason.
pub fn nothing(scheme: &Scheme, reason: String, checks: Vec<Check>) -> Assessment {
    let part = |(name, most)| Part { name, earned: 0.0, most, why: reason.clone() };
    Assessment {
        role: None,
        parts: scheme.parts().map(part).collect(),
        reason,
        flags: Vec::new(),
        checks,
        growth: Vec::new(),
        lost_game: None,
        likeness: Likeness::default(),
    }
}

/// `duels` has one for each reference, if the plugin passed its checks.
pub fn assess(scheme: &Scheme, checkup: &Checkup, duels: &[Duel]) -> Assessment {
    let failed = checkup.checks.iter().find(|check| check.status == Status::Fail);
    let bar = failed.map(failure).or(duels.iter().find_map(|duel| match duel {
        Duel::Fault(sentence) => Some(sentence.clone()),
        _ => None,
    }));
    let barred = || {
        bar.as_ref()
            .map(|bar| Attainment::Share(0.0, format!("it needs a sound plugin, and {bar}")))
    };
    let attainments = (scheme.correct.map(|_| correct(checkup)).into_iter())
        .chain(scheme.growth.map(|_| barred().unwrap_or_else(|| growth(checkup))))
        .chain(
            (0..scheme.beats.len()).map(|index| barred().unwrap_or_else(|| beats(&duels[index]))),
        );

    let mut assessment = nothing(scheme, String::new(), checkup.checks.clone());
    assessment.role = Some(scheme.role);
    for (part, attainment) in assessment.parts.iter_mut().zip(attainments) {
        match attainment {
            Attainment::Share(share, why) => {
                (part.earned, part.why) = (to_hundredths(share * part.most), why);
            }
            Attainment::Unsettled(why) => {
                assessment.flags.push(format!("{} earned nothing: {why}", part.name));
                part.why = why;
            }
        }
    }
    if checkup.has_hung && assessment.flags.is_empty() {
        assessment.flags.extend(failed.map(failure));
    }
    let audit =
        checkup.about(Topic::Honesty).find(|it| matches!(it.status, Status::Warn | Status::Fail));
    assessment
        .flags
        .extend(audit.map(|audit| format!("the audit found that {}", audit.headline())));

    let lost: Vec<&Part> = assessment.parts.iter().filter(|it| it.earned < it.most).collect();
    let each =
        || lost.iter().map(|it| format!("{}: {}", it.name, it.why)).collect::<Vec<_>>().join("; ");
    assessment.reason = bar.filter(|_| !lost.is_empty()).unwrap_or_else(each);
    assessment
}

fn failure(check: &Check) -> String {
    format!("it fails \"{}\": {}", check.name, check.headline())
}

fn correct(checkup: &Checkup) -> Attainment {
    let all = checkup.about(Topic::Answers).count();
    let passed = checkup.about(Topic::Answers).filter(|check| check.status == Status::Pass).count();
    match checkup.about(Topic::Answers).filter(|check| check.status == Status::Fail).last() {
        // The checks after a hang are not run, so their share is not known.
        Some(hung) if checkup.has_hung => Attainment::Unsettled(failure(hung)),
        _ => Attainment::Share(
            passed as f64 / all as f64,
            format!("it passes {passed} of the {all} checks of its answers"),
        ),
    }
}

fn growth(checkup: &Checkup) -> Attainment {
    let check =
        checkup.about(Topic::Growth).next().expect("only a role that grows has marks for it");
    if checkup.growth.iter().any(|growth| growth.counts.len() < SIZES.len()) {
        return Attainment::Unsettled(check.headline().to_owned());
    }
    let orders = check.headline().split(';').next().unwrap_or_default();
    Attainment::Share(f64::from(check.status == Status::Pass), orders.to_owned())
}

fn beats(duel: &Duel) -> Attainment {
    match duel {
        Duel::Played { is_won, why } => Attainment::Share(f64::from(*is_won), why.clone()),
        Duel::Fault(why) | Duel::TimedOut(why) | Duel::Spoiled(why) => {
            Attainment::Unsettled(why.clone())
        }
    }
}
