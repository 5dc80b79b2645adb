//! `engine check`: named checks of a plugin's answers, growth and counts.

mod audit;
mod cases;
mod exam;
mod finding;
mod growth;
mod ledger;
mod model;
mod rust_test;
mod shrink;
mod trial;
mod visits;
mod workload;

pub use audit::{AuditResult, audit_entrant};
pub use finding::{Check, Status};
pub use growth::Growth;
pub use workload::SIZES;

use crate::lineup::Plugin;
use exam::Exam;
use games::game::Role;
use trial::Examiner;
use workshop::Unusable;

/// All the checks of one plugin.
pub struct Checkup {
    pub name: String,
    pub checks: Vec<Check>,
    pub growth: Vec<Growth>,
}

const LOADS: &str = "builds and loads";

impl Checkup {
    pub fn of_unusable(name: &str, unusable: &Unusable) -> Self {
        let message = format!("it {}\nhelp: {}", unusable.reason, unusable.advice);
        Self {
            name: name.to_owned(),
            checks: vec![Check { name: LOADS.into(), status: Status::Fail, message }],
            growth: Vec::new(),
        }
    }

    /// `timeout` is for each sequence of calls.
    pub fn of(plugin: &Plugin, roles: &[Role], timeout: f64) -> anyhow::Result<Self> {
        let loads = Check {
            name: LOADS.into(),
            status: Status::Pass,
            message: format!("it offers: {}", plugin.offers()),
        };
        let mut exam = Exam::new(Examiner { plugin, timeout });
        exam.checks.push(loads);
        roles.iter().try_for_each(|&role| exam.check_role(role))?;
        Ok(Self { name: plugin.name.clone(), checks: exam.checks, growth: exam.growth })
    }

    pub fn passed(&self) -> bool {
        self.checks.iter().all(|check| check.status != Status::Fail)
    }
}
