//! Plays a tournament's blocks into its store.

use super::print_log::PrintLog;
use super::schedule::{Fixture, Schedule};
use crate::lineup::Plugin;
use crate::parallel;
use crate::series::Series;
use crate::store::{Block, EntrantId, Store, TournamentKind};
use games::battle::Survey;
use games::game::{Game, Limits, Role};
use host::Isolation;
use notice::Notices;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// A commit waits for the disk, so results are gathered for this long. A `kill -9` loses no more.
const COMMIT_EVERY: Duration = Duration::from_millis(250);

/// What every game of a tournament has in common.
pub struct Arena<'a> {
    pub game: &'a Game,
    pub format: &'a TournamentKind<Plugin>,
    pub board: Option<&'a Plugin>,
    pub add_on: Option<&'a Plugin>,
    pub seed: u64,
    pub limits: Limits,
    pub jobs: usize,
    pub notices: Notices,
}

/// An entrant that has qualified.
pub struct Contender {
    pub id: EntrantId,
    pub plugin: Plugin,
}

impl<'a> Arena<'a> {
    /// The entrants' role.
    pub fn role(&self) -> Role {
        self.format.role(self.game)
    }

    pub fn series(&self, players: impl Into<Vec<&'a Plugin>>) -> Series<'a> {
        let &Self { game, board, add_on, seed, limits, .. } = self;
        Series {
            game,
            players: players.into(),
            board,
            add_on,
            seed,
            limits,
            isolation: Isolation::Worker,
        }
    }

    /// A pairing's games, and the names of its sides.
    fn series_of(&self, field: &'a [Contender], pairing: [usize; 2]) -> (Series<'a>, Vec<&'a str>) {
        let entrant = &field[pairing[0]].plugin;
        let opponent = match self.format {
            TournamentKind::RoundRobin => &field[pairing[1]].plugin,
            TournamentKind::Gauntlet(references) => &references[pairing[1] - field.len()],
            TournamentKind::Boards(armies) => {
                let series = self.series(Vec::from_iter(armies));
                return (Series { board: Some(entrant), ..series }, vec![&entrant.name]);
            }
        };
        (self.series([entrant, opponent]), vec![&entrant.name, &opponent.name])
    }

    /// Plays what the store lacks, and returns how many games that added. `field` is in name order.
    pub fn play(
        &self,
        field: &'a [Contender],
        store: &mut Store,
        prints: &mut PrintLog,
    ) -> anyhow::Result<u64> {
        let ids: Vec<EntrantId> = field.iter().map(|contender| contender.id).collect();
        let sides = self.format.sides(&ids);
        let schedule = Schedule::new(ids, &store.terms()?, store.progress()?);
        let progress = self.notices.progress(schedule.games_left(), "games");
        let (mut pending, mut last_commit, mut played) = (Vec::new(), Instant::now(), 0);

        let play = |(fixture, shared): (Fixture, SharedSurveys)| {
            let (series, players) = self.series_of(field, fixture.pairing);
            // Whatever stops a survey stops the games too, and they report it.
            let surveys = shared.get_or_init(|| match self.format {
                TournamentKind::Boards(_) => Vec::new(),
                _ => series.survey(fixture.games.clone()).unwrap_or_default(),
            });
            let mut block =
                Block::new(fixture.pairing.map(|side| sides[side]), fixture.games.start);
            let printed = series.play_with(surveys, fixture.games, None, |_, outcome| {
                block.add(outcome, self.role(), self.limits.timeout)
            })?;
            Ok((block, fixture.new_games, players, printed))
        };
        let result = parallel::for_each(
            self.jobs,
            sharing_surveys(schedule.fixtures()),
            play,
            |(block, new_games, players, printed)| {
                pending.push(block);
                played += new_games;
                progress(new_games);
                prints.add(&players, &printed);
                if last_commit.elapsed() >= COMMIT_EVERY {
                    store.add_blocks(&std::mem::take(&mut pending))?;
                    last_commit = Instant::now();
                }
                Ok(())
            },
        );
        // Whatever stopped it, what was finished is kept.
        result.and(store.add_blocks(&pending)).map(|()| played)
    }
}

type SharedSurveys = Arc<OnceLock<Vec<Survey>>>;

/// Every pairing plays the same seeds, so the first to reach a block surveys it for the rest.
fn sharing_surveys(
    fixtures: impl Iterator<Item = Fixture>,
) -> impl Iterator<Item = (Fixture, SharedSurveys)> {
    let (mut start, mut shared) = (0, SharedSurveys::default());
    fixtures.map(move |fixture| {
        if fixture.games.start != start {
            (start, shared) = (fixture.games.start, SharedSurveys::default());
        }
        (fixture, shared.clone())
    })
}
