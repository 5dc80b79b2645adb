use super::options::{self, Output, Plugins, Sealing};
use crate::report::{self, Report, checks};
use games::game::{Limits, Role};
use judge::check::Checkup;
use judge::lineup::{Mention, Plugin};
use std::path::PathBuf;
use std::process::ExitCode;
use workshop::{Found, Unusable, tell_apart};

const EXAMPLES: &str = "Examples:
  engine check my-army
  engine check --entrants class --role army --json
  engine check submission --role army --gradescope results.json";

/// Test a plugin's answers, measure how its counts grow, and audit them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A plugin's name or path
    #[arg(value_name = "PLUGIN", required_unless_present = "entrants")]
    names: Vec<String>,
    /// Check every submission in this folder or zip, named as a tournament would name them
    #[arg(long, value_name = "DIR|ZIP", conflicts_with = "names")]
    entrants: Option<PathBuf>,
    /// Check this role alone, and fail a plugin that lacks it
    #[arg(long)]
    role: Option<Role>,
    /// CPU seconds for each sequence of calls [default: 3, or 10 when sealed]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    timeout: Option<f64>,
    /// Also write Gradescope's results.json here
    #[arg(long, value_name = "OUT")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    sealing: Sealing,
    #[command(flatten)]
    plugins: Plugins,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let checkups = self.check_all();
        // Without the file, Gradescope would tell the student nothing at all.
        if let Some(path) = &self.gradescope {
            let results = match &checkups {
                Ok(checkups) => checks::gradescope(checkups),
                Err(error) => {
                    let unusable = Unusable::new(
                        format!("could not be checked: {error:#}"),
                        "hand in one crate, with its Cargo.toml and src/",
                    );
                    checks::gradescope(&[Checkup::of_unusable("", &unusable)])
                }
            };
            report::save(path, |out| Ok(writeln!(out, "{results:#}")?))?;
        }
        let checkups = checkups?;
        checks::Checkups { all: &checkups, is_sealed: self.sealing.sealed }
            .print(self.output.json)?;
        Ok(super::success_if(checkups.iter().all(Checkup::passed)))
    }

    fn timeout(&self) -> f64 {
        self.timeout.unwrap_or(if self.sealing.sealed { Limits::USUAL.timeout } else { 3.0 })
    }

    fn check_all(&self) -> anyhow::Result<Vec<Checkup>> {
        let recruiter =
            self.plugins.recruiter(&[], Some(self.timeout()))?.sealed(self.sealing.sealed)?;
        let find = |name: &String| recruiter.find(&Mention::on_command_line(name), self.role);
        let mut found = match &self.entrants {
            Some(folder) => recruiter.workshop.entrants(folder, self.role)?,
            None => self.names.iter().map(find).collect::<Result<_, _>>()?,
        };
        tell_apart(&mut found);
        let ready = found.iter().zip(recruiter.ready_all(&found)?);
        ready.map(|(found, plugin)| self.check(found, plugin)).collect()
    }

    fn check(&self, found: &Found, plugin: Result<Plugin, Unusable>) -> anyhow::Result<Checkup> {
        let plugin = plugin.and_then(|plugin| {
            self.role.into_iter().try_fold(plugin, |plugin, role| plugin.offering(role))
        });
        match plugin {
            Ok(plugin) => Checkup::of(
                &plugin,
                &self.role.map_or(plugin.roles.clone(), |role| vec![role]),
                self.timeout(),
            ),
            Err(unusable) => Ok(Checkup::of_unusable(&found.name, &unusable)),
        }
    }
}
