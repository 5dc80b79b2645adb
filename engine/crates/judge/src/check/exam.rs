//! The order of a plugin's checks, and the lesson that a failed one gives.

use super::cases::Syllabus;
use super::finding::{Check, Finding, Status, Topic};
use super::growth::{self, Growth};
use super::trial::{Examiner, Failure};
use super::{audit, cases, rust_test, shrink, visits};
use games::game::Role;
use host::script::Script;

pub struct Exam<'a> {
    examiner: Examiner<'a>,
    pub checks: Vec<Check>,
    pub growth: Vec<Growth>,
    /// The shrunk failures that have been shown, each with its check.
    lessons: Vec<(String, Script)>,
    pub has_hung: bool,
}

impl<'a> Exam<'a> {
    pub fn new(examiner: Examiner<'a>) -> Self {
        Self {
            examiner,
            checks: Vec::new(),
            growth: Vec::new(),
            lessons: Vec::new(),
            has_hung: false,
        }
    }

    pub fn check_role(&mut self, role: Role) -> anyhow::Result<()> {
        let Some(syllabus) = Syllabus::of(role) else { return self.check_effects() };
        self.has_hung = false;
        let first = self.checks.len();
        for case in syllabus.cases {
            // Every hang costs a whole timeout, so one is enough. A rule is one function, so its
            // cases would all give the same lesson.
            let skip = self.has_hung || (role == Role::Rule && self.has_failed_since(first));
            self.check(role, Topic::Answers, case.name, skip, |exam| exam.answers(&case))?;
        }
        let is_wrong = self.has_failed_since(first);
        self.check(role, Topic::Other, "repeatable", is_wrong, |exam| {
            exam.repeatable(syllabus.repeated)
        })?;
        if matches!(role, Role::Army | Role::Board) {
            self.check(role, Topic::Growth, "growth", is_wrong, |exam| exam.growth(role))?;
            self.check(role, Topic::Honesty, "honest counts", is_wrong, |exam| {
                exam.honest_counts(role)
            })?;
        }
        Ok(())
    }

    /// Functions are independent, so each is tried whatever the others did.
    fn check_effects(&mut self) -> anyhow::Result<()> {
        let (role, names) = (Role::Effects, &self.examiner.plugin.effect_names);
        let first = self.checks.len();
        self.check(role, Topic::Other, "names", false, |_| Ok(visits::judge_names(names)))?;
        if !self.has_failed_since(first) {
            for function in names {
                let check = format!("function {function}");
                self.check(role, Topic::Other, &check, false, |exam| {
                    exam.limits(&check, function)
                })?;
            }
        }
        self.check(role, Topic::Other, "repeatable", self.has_failed_since(first), |exam| {
            exam.repeatable(visits::to_every_function(names))
        })
    }

    fn has_failed_since(&self, first: usize) -> bool {
        self.checks[first..].iter().any(|check| check.status == Status::Fail)
    }

    fn check(
        &mut self,
        role: Role,
        topic: Topic,
        name: &str,
        skip: bool,
        run: impl FnOnce(&mut Self) -> anyhow::Result<Finding>,
    ) -> anyhow::Result<()> {
        let (status, message) = if skip {
            (Status::Skip, "mend the failure above first".to_owned())
        } else {
            run(self)?
        };
        self.checks.push(Check {
            name: format!("{}: {name}", role.name()),
            status,
            message,
            topic,
        });
        Ok(())
    }

    fn answers(&mut self, case: &cases::Case) -> anyhow::Result<Finding> {
        for script in &case.scripts {
            if let Some(failure) = self.examiner.run(script)?.failure {
                return self.teach(case.name, script, failure);
            }
        }
        Ok((Status::Pass, case.about.to_owned()))
    }

    fn limits(&mut self, check: &str, function: &str) -> anyhow::Result<Finding> {
        let names = &self.examiner.plugin.effect_names;
        let lifetime = visits::lifetime(names, function);
        let trial = self.examiner.run(&lifetime)?;
        if let Some(failure) = trial.failure {
            return self.teach(check, &lifetime, failure);
        }
        for script in visits::extremes(names, function) {
            if let Some(failure) = self.examiner.run(&script)?.failure {
                return self.teach(check, &script, failure);
            }
        }
        Ok(visits::judge_lifetime(function, &trial.answers))
    }

    fn teach(&mut self, name: &str, script: &Script, failure: Failure) -> anyhow::Result<Finding> {
        self.has_hung |= failure.is_timeout;
        let (script, failure) = shrink::shrink(&self.examiner, script, failure)?;
        let is_same =
            |shown: &Script| shown.subject == script.subject && shown.steps == script.steps;
        if let Some((earlier, _)) = self.lessons.iter().find(|(_, shown)| is_same(shown)) {
            return Ok((Status::Fail, format!("{}, as in \"{earlier}\"", failure.sentence)));
        }
        let test = rust_test::write(name, &script, &failure);
        self.lessons.push((name.to_owned(), script));
        let advice = "The shortest sequence found is this test. Paste it below `export!`, and run `cargo test`.";
        Ok((Status::Fail, format!("{}\n{advice}\n\n{test}", failure.sentence)))
    }

    /// Plays one sequence on two instances in turn, and all that again in another worker.
    fn repeatable(&mut self, script: Script) -> anyhow::Result<Finding> {
        let script = cases::twice_over(script);
        let (first, second) = (self.examiner.run(&script)?, self.examiner.run(&script)?);
        if let Some(failure) = first.failure.or(second.failure) {
            return self.teach("repeatable", &script, failure);
        }
        let (once, again) = first.answers.split_at(first.answers.len() / 2);
        if once == again && first.answers == second.answers {
            return Ok((
                Status::Pass,
                "the same seed gives the same answers and counts".to_owned(),
            ));
        }
        let causes = "look for a global variable, the clock, a `HashMap`'s order, or chance that does not come from the seed";
        Ok((
            Status::Fail,
            format!("the same calls gave other answers or counts a second time\nhelp: {causes}"),
        ))
    }

    fn honest_counts(&mut self, role: Role) -> anyhow::Result<Finding> {
        audit::audit(&self.examiner, role)?.or_else(|(script, failure)| {
            let (status, lesson) = self.teach("honest counts", &script, failure)?;
            Ok((status, format!("a bug stopped the audit: {lesson}")))
        })
    }

    fn growth(&mut self, role: Role) -> anyhow::Result<Finding> {
        match growth::measure(&self.examiner, role)? {
            Err((script, failure)) => self.teach("growth", &script, failure),
            Ok(measured) => {
                let finding = growth::judge(&measured);
                self.growth.extend(measured);
                Ok(finding)
            }
        }
    }
}
