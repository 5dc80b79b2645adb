//! What a group's hand-in is marked on: each plugin of its own, and each that it lacks.

use super::parts;
use super::setup::Setup;
use crate::{Assessment, Component};
use games::game::Role;
use std::sync::Arc;
use workshop::RoleCode;

type Marked = (Assessment, Option<Arc<RoleCode>>);

pub fn assemble(setup: &Setup, marked: Vec<Marked>, is_sealed: bool) -> Assessment {
    let has_table =
        |role: Option<Role>| setup.rubrics.iter().any(|it| Some(it.scheme.role) == role);
    let (known, mut unknown): (Vec<_>, Vec<_>) =
        marked.into_iter().partition(|(it, _)| has_table(it.role));
    let mut components = Vec::new();
    for scheme in setup.rubrics.iter().map(|rubric| &rubric.scheme) {
        let role = scheme.role;
        let mut own: Vec<_> = known.iter().filter(|(it, _)| it.role == Some(role)).collect();
        own.sort_by(|(a, _), (b, _)| b.earned().total_cmp(&a.earned()));
        let needed = setup.needs.iter().find(|(it, _)| *it == role).map_or(0, |it| it.1);
        let label = |index: usize| match needed.max(own.len()) {
            1 => role.name().to_owned(),
            _ => format!("{} {}", role.name(), index + 1),
        };
        let mut distinct = 0;
        for (index, (assessment, code)) in own.iter().enumerate() {
            let is_same = |(other, its_code): &&Marked| {
                let equal = |a: &Option<String>, b: &Option<String>| a.is_some() && a == b;
                let (a, b) = (&assessment.likeness, &other.likeness);
                code.as_ref().zip(its_code.as_ref()).is_some_and(|(a, b)| a.is_same_as(b))
                    || (is_sealed && equal(&a.counts, &b.counts))
                    || equal(&a.library, &b.library)
            };
            let same_as = own[..index].iter().position(is_same).map(label);
            distinct += usize::from(same_as.is_none());
            let mut assessment = assessment.clone();
            if same_as.is_none() && distinct > needed {
                let doubt = may_be_a_backup(own[index], &own[..index]);
                doubt.into_iter().for_each(|doubt| assessment.doubt(doubt));
            }
            components.push(Component { label: label(index), assessment, same_as });
        }
        for index in own.len()..own.len() + needed.saturating_sub(distinct) {
            let others = if distinct > 0 { "other " } else { "" };
            let reason = format!("the group has no {others}{} of its own", role.name());
            let mut missing = parts::nothing(scheme, reason, Vec::new());
            // A plugin that does not even say what it is may be the one that is missing.
            if let Some((Assessment { plugin, checks, hold, reason, .. }, _)) = unknown.pop() {
                missing = Assessment { plugin, hold, ..parts::nothing(scheme, reason, checks) };
            }
            missing.parts.iter_mut().for_each(|part| part.is_by_hand &= missing.plugin.is_some());
            let assessment =
                Assessment { role: Some(role), lacks_work: missing.plugin.is_none(), ..missing };
            components.push(Component { label: label(index), assessment, same_as: None });
        }
    }
    let out_of = setup.rubrics[0].scheme.parts().map(|(_, marks)| marks).sum();
    if components.is_empty() {
        return unknown.pop().map_or_else(
            || {
                parts::nothing(
                    &setup.rubrics[0].scheme,
                    "the group has no plugin of its own".to_owned(),
                    Vec::new(),
                )
            },
            |it| it.0,
        );
    }
    let mut group = Assessment::of_group(components, out_of);
    let unmarked = |(it, _): &(Assessment, _)| {
        format!("{} was not marked: {}", it.plugin.as_deref().unwrap_or_default(), it.reason)
    };
    group.flags.extend(unknown.iter().map(unmarked));
    group
}

/// Why a spare plugin, which would lower the mean, may be no more than an earlier try at a better one.
fn may_be_a_backup((spare, code): &Marked, better: &[&Marked]) -> Option<String> {
    let name = spare.plugin.as_ref()?;
    let is_called_one = (name.to_lowercase().split(|it: char| !it.is_alphabetic()))
        .any(|word| ["old", "copy", "backup", "bak"].contains(&word));
    let is_like = |its: &Option<Arc<RoleCode>>| {
        code.as_ref().zip(its.as_ref()).is_some_and(|(code, its)| code.is_mostly_in(its))
    };
    let mut better = better.iter().filter(|(it, _)| it.earned() > spare.earned());
    match better.clone().find(|(_, its)| is_like(its)) {
        Some((original, _)) => {
            Some(format!("{name} may be only a backup of {}", original.plugin.as_ref()?))
        }
        None => {
            better.next().filter(|_| is_called_one).map(|_| format!("{name} may be only a backup"))
        }
    }
}
