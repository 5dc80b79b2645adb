//! A group's mark, and each member's, from the marks of its components.

use crate::assessment::{Assessment, Hold, Part};
use course::Member;

#[derive(Clone)]
pub struct Component {
    /// Such as "army 2" or "board".
    pub label: String,
    pub assessment: Assessment,
    /// The label of an earlier one that is the same code, and so counts in its place.
    pub same_as: Option<String>,
}

impl Assessment {
    /// The mean of the components, on a scale up to `out_of`.
    pub(crate) fn of_group(components: Vec<Component>, out_of: f64) -> Self {
        let counted: Vec<&Component> =
            components.iter().filter(|it| it.same_as.is_none()).collect();
        let mut group = mean(&counted, out_of);
        for Component { label, assessment, same_as } in &components {
            group.is_fresh |= assessment.is_fresh;
            group.lacks_work |= assessment.lacks_work;
            group.flags.extend(assessment.flags.iter().map(|flag| format!("{label}: {flag}")));
            group.flags.extend(
                same_as.iter().map(|first| {
                    format!("{label} is the same code as {first}, and they count once")
                }),
            );
        }
        Self { components, ..group }
    }

    /// Of a group's, for one of its members.
    pub fn for_member(&self, member: &Member) -> Self {
        let Some(plugin) = member.plugin.as_ref().filter(|_| !self.components.is_empty()) else {
            return self.clone();
        };
        let is_theirs = |it: &&Component| {
            it.assessment.plugin.as_deref().is_some_and(|path| member.wrote(path))
        };
        let theirs: Vec<&Component> = self.components.iter().filter(is_theirs).collect();
        if theirs.is_empty() {
            let names: Vec<&str> =
                self.components.iter().flat_map(|it| it.assessment.plugin.as_deref()).collect();
            let hold = Hold::Unmarked(format!(
                "their plugin, {plugin}, is not among the group's own: {}",
                names.join(", ")
            ));
            return Self {
                hold: self.hold.clone().filter(|it| matches!(it, Hold::Machine(_))).or(Some(hold)),
                ..self.clone()
            };
        }
        let Self { parts, reason, hold, .. } = mean(&theirs, self.most());
        let own = &theirs[0].assessment;
        Self { parts, reason, hold, role: own.role, plugin: own.plugin.clone(), ..self.clone() }
    }
}

fn mean(components: &[&Component], out_of: f64) -> Assessment {
    let (mut mean, mut reasons, mut holds) = (Assessment::default(), Vec::new(), Vec::new());
    for Component { label, assessment, .. } in components {
        let weight = out_of / assessment.most() / components.len() as f64;
        let part = |part: &Part| Part { of: Some((label.clone(), weight)), ..part.clone() };
        mean.parts.extend(assessment.parts.iter().map(part));
        reasons.extend(
            (!assessment.reason.is_empty()).then(|| format!("{label}: {}", assessment.reason)),
        );
        holds.extend(
            assessment.hold.iter().map(|hold| (hold, format!("{label}: {}", hold.reason()))),
        );
    }
    let why = holds.iter().map(|(_, why)| &**why).collect::<Vec<_>>().join("; ");
    let any = |is_so: fn(&Hold) -> bool| holds.iter().any(|(hold, _)| is_so(hold));
    mean.hold = match () {
        () if any(|it| matches!(it, Hold::Machine(_))) => Some(Hold::Machine(why)),
        () if any(|it| matches!(it, Hold::Unmarked(_))) => Some(Hold::Unmarked(why)),
        () => (!holds.is_empty()).then_some(Hold::Doubt(why)),
    };
    Assessment { reason: reasons.join("; "), ..mean }
}
