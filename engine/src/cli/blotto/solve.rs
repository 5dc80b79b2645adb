use crate::cli::options::Output;
use crate::stderr;
use blotto::Battlefields;
use blotto::solve::Error::{Imprecise, TooLarge};
use blotto::solve::{self, Objective};
use games::mix;
use notice::problem::Problem;
use report::Report;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  engine blotto solve --values 1,2,3,4,5,6,7,8,9,10 --units 100 --save mix.json
  engine blotto solve --values 1,2,3 --units 10,8 --objective wins";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Aim {
    /// The expected margin in points
    Points,
    /// The chance of a win less that of a loss; for small games
    Wins,
}

/// Find an equilibrium: how each side should mix its allocations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// What each battlefield is worth
    #[arg(long, value_name = "1,2,3", required = true, value_delimiter = ',', value_parser = super::battlefield_value())]
    values: Vec<u32>,
    /// The units of both sides, or of each
    #[arg(long, value_name = "A[,B]", value_parser = budgets)]
    units: [u32; 2],
    /// What the sides play for
    #[arg(long, default_value = "points")]
    objective: Aim,
    /// Save the mixes in a .json file, which a Blotto config can name as a player
    #[arg(long, value_name = "OUT", value_parser = json_path)]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

fn budgets(text: &str) -> Result<[u32; 2], &'static str> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    match [first, second].map(|units| units.trim().parse()) {
        [Ok(first @ 1..=1_000_000_000), Ok(second @ ..=1_000_000_000)] => Ok([first, second]),
        _ => Err("give one whole number above 0, or two with a comma between"),
    }
}

fn json_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| mix::is_mix(path))
        .ok_or("end its name in .json, which is how a config knows it for a mix")
}

impl Solve {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let objective = match self.objective {
            Aim::Points => Objective::Points,
            Aim::Wins => Objective::Wins,
        };
        let explain = |error: solve::Error| {
            Problem::new(error.to_string()).help(match (error, objective) {
                (Imprecise(_), _) => "use smaller values, or values that are nearer in size",
                (TooLarge(_), Objective::Points) => "use fewer units or battlefields",
                (TooLarge(_), Objective::Wins) => {
                    "use fewer units or battlefields, or --objective points"
                }
            })
        };
        let spinner = stderr::spinner("Solving");
        let solved = solve::solve(&Battlefields::new(self.values), self.units, objective)
            .map_err(explain)?;
        drop(spinner);
        if let Some(path) = &self.save {
            report::save(path, |out| Ok(out.write_all(solved.document().as_bytes())?))?;
        }
        self.output.print(&solved)?;
        Ok(ExitCode::SUCCESS)
    }
}
