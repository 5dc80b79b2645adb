use crate::scaffold::{self, Template};
use notice::problem::Problem;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use workshop::Catalog;

/// Start a plugin of your own, in armies/NAME or boards/NAME
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine new army my-army\n  engine new board my-board")]
pub struct New {
    kind: Template,
    name: String,
}

impl New {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let name = &self.name;
        if let Some(taken) = Catalog::scan(&[], &[])?.named(name) {
            let cause = format!(
                "a plugin named {} already exists in {}, so nothing was written",
                taken.name,
                taken.path.display()
            );
            return Err(Problem::new(cause).help("choose another name").into());
        }
        let source = scaffold::plugin(self.kind, name)?.join("src").join("lib.rs");
        let mut next = format!("  engine check {name}");
        if Path::new("configs/match.toml").exists() {
            next += &match self.kind {
                Template::Army => format!(
                    "\n  engine run configs/match.toml --army {name} --army red-heap --games 1000"
                ),
                Template::Board => format!("\n  engine run configs/match.toml --board {name}"),
            };
        }
        writeln!(io::stdout(), "Made {}. It plays already. Next:\n{next}", source.display())?;
        Ok(ExitCode::SUCCESS)
    }
}
