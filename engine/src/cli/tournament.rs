use super::options::{MOST_GAMES, Output, Play, Plugins};
use crate::config::Config;
use crate::report;
use crate::stderr::{self, NOTICES};
use clap::value_parser;
use games::game::GameKind;
use judge::lineup::{Plugin, Recruiter};
use judge::store::{Shard, Store};
use judge::tournament::standings::Standings;
use judge::tournament::{self, Applicants, Request};
use notice::interrupt::{self, Interrupted};
use notice::problem::Problem;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use workshop::{Found, submissions};

const EXAMPLES: &str = "Examples:
  engine tournament configs/tournament.toml
  engine tournament --entrants submissions --seed 2026 --out grades
  engine tournament --game blotto --games 100";

/// Play every army against every other, and rank them. The same command resumes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Tournament {
    /// A TOML config or a file in the lab's format [default: the lab's board]
    file: Option<PathBuf>,
    /// A folder of submissions, as crates or libraries [default: the file's armies, or all installed]
    #[arg(long, value_name = "DIR")]
    entrants: Option<PathBuf>,
    /// The game to play, in place of the file's
    #[arg(long)]
    game: Option<GameKind>,
    /// Games for each pairing [default: the file's `games`, or 200]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Where the store and the reports go [default: results/battle or results/blotto]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only share I of N, counting from 0, for `engine merge` to join. It needs a seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Build the entrants and the board, and play nothing
    #[arg(long, conflicts_with = "json")]
    build_only: bool,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    plugins: Plugins,
    #[command(flatten)]
    output: Output,
}

impl Tournament {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut config = match &self.file {
            Some(folder) if folder.is_dir() => {
                let cause = format!("{} is a folder, and not a config", folder.display());
                return Err(Problem::new(cause)
                    .help("name a folder of submissions with --entrants")
                    .into());
            }
            Some(file) => Config::read(file, self.game)?,
            None => Config::usual(self.game),
        };
        config.check_seats(2)?;
        if self.shard.is_some() && self.play.seed.or(config.seed).is_none() {
            let cause =
                "--shard needs a seed, so that every shard plays the same games; add --seed N\n";
            clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, cause).exit();
        }
        let recruiter = self.plugins.recruiter(&config.plugin_folders, self.play.timeout)?;
        let effects = config.bind_effects(&recruiter)?;
        config.check_seats(2)?;
        if self.build_only {
            recruiter.board_for(&config.game, &config.board)?;
            tournament::build_only(
                &self.applicants(&config, &recruiter)?,
                &recruiter,
                config.game.role(),
                self.play.jobs(),
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        let folder =
            self.out.clone().unwrap_or_else(|| Path::new("results").join(config.game.name()));
        report::check_out_folder(&folder, &config.files)?;
        interrupt::defer();
        let (store, played) =
            self.play(&config, effects.as_ref(), &recruiter, &folder).map_err(|error| {
                match error.is::<Interrupted>() {
                    true => error.context(format!(
                        "Run the same command to resume. The results so far are kept in {}",
                        folder.display()
                    )),
                    false => error,
                }
            })?;
        super::report::publish(&store, &folder, played, &self.output)
    }

    fn play(
        &self,
        config: &Config,
        effects: Option<&Plugin>,
        recruiter: &Recruiter,
        folder: &Path,
    ) -> anyhow::Result<(Store, u64)> {
        let applicants = self.applicants(config, recruiter)?;
        let board = recruiter.board_for(&config.game, &config.board)?;
        let request = Request {
            game: &config.game,
            board: board.as_ref(),
            effects,
            seed: self.play.seed.or(config.seed),
            timeout: self.play.timeout,
            games_per_pairing: self.games.or(config.games).unwrap_or(200),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            jobs: self.play.jobs(),
        };
        let mut store = Store::open(folder, NOTICES)?;
        let make_provisional = |store: &Store| report::make_provisional(store, folder);
        let played = request.play(&applicants, recruiter, &mut store, make_provisional);
        if played.as_ref().is_err_and(anyhow::Error::is::<Interrupted>) && store.terms().is_ok() {
            report_so_far(&store, folder);
        }
        Ok((store, played?))
    }

    fn applicants(&self, config: &Config, recruiter: &Recruiter) -> Result<Applicants, Problem> {
        let role = Some(config.game.role());
        let found: Vec<Found> = match (&self.entrants, &config.armies) {
            (Some(folder), _) => submissions(folder, role, NOTICES)?,
            (None, Some(mentions)) => mentions
                .iter()
                .map(|mention| recruiter.find(mention, role))
                .collect::<Result<_, _>>()?,
            (None, None) => recruiter.catalog.entrants(),
        };
        Applicants::new(found, self.entrants.is_none() && config.armies.is_none())
    }
}

/// If this fails the reports stay provisional, so the interruption is still the news.
fn report_so_far(store: &Store, folder: &Path) {
    let published = Standings::read(store)
        .and_then(|standings| report::publish(store, &standings, folder).map(drop));
    if let Err(error) = published
        && !error.is::<Interrupted>()
    {
        stderr::warning(format_args!("the reports lack the latest games: {error:#}"));
    }
}
