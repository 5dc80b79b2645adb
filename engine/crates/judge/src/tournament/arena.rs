//! Plays a tournament's blocks into its store.

use super::print_log::PrintLog;
use super::schedule::{self, Schedule};
use crate::lineup::Plugin;
use crate::parallel;
use crate::series::Series;
use crate::store::{Block, EntrantId, Store};
use games::game::{Game, Limits};
use host::Isolation;
use notice::Notices;
use std::time::{Duration, Instant};

/// A commit waits for the disk, so results are gathered for this long. A `kill -9` loses no more.
const COMMIT_EVERY: Duration = Duration::from_millis(250);

/// What every game of a tournament has in common.
pub struct Arena<'a> {
    pub game: &'a Game,
    pub board: Option<&'a Plugin>,
    pub effects: Option<&'a Plugin>,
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
    pub fn series(&self, players: [&'a Plugin; 2]) -> Series<'a> {
        let &Self { game, board, effects, seed, limits, .. } = self;
        Series {
            game,
            players: players.into(),
            board,
            effects,
            seed,
            limits,
            isolation: Isolation::Worker,
        }
    }

    /// Plays what the store lacks, and returns how many games that added. `field` is in name order.
    pub fn play(
        &self,
        field: &'a [Contender],
        store: &mut Store,
        prints: &mut PrintLog,
    ) -> anyhow::Result<u64> {
        let schedule = Schedule::new(
            field.iter().map(|contender| contender.id).collect(),
            &store.terms()?,
            store.progress()?,
        );
        let progress = self.notices.progress(schedule.games_left(), "games");
        let (mut pending, mut last_commit, mut played) = (Vec::new(), Instant::now(), 0);

        let play = |fixture: schedule::Fixture| {
            let players = fixture.pairing.map(|index| &field[index]);
            let series = self.series(players.map(|contender| &contender.plugin));
            let mut block = Block::new(players.map(|contender| contender.id), fixture.games.start);
            let printed = series
                .play(fixture.games, None, |_, outcome| block.add(outcome, self.limits.timeout))?;
            Ok((block, fixture.new_games, players, printed))
        };
        let result = parallel::for_each(
            self.jobs,
            schedule.fixtures(),
            play,
            |(block, new_games, players, printed)| {
                pending.push(block);
                played += new_games;
                progress(new_games);
                prints.add(&players.map(|contender| contender.plugin.name.as_str()), &printed);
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
