//! Many games between one line-up, summed up as they are played.

use crate::parallel;
use crate::series::Series;
use crate::statistics::score::{Record, Showing};
use games::outcome::{Ending, Outcome, per_turn};
use host::Prints;
use notice::Notices;
use std::ops::Range;

#[derive(Default)]
pub struct Comparison {
    pub games: u64,
    pub ties: u64,
    pub faults: u64,
    /// The earliest game with a fault, and its number.
    pub first_fault: Option<(u64, Outcome)>,
    pub players: Vec<Showing>,
    /// Games with a fault are cut short, so they are left out of these.
    whole_games: u64,
    turns: u64,
    counts: Vec<u64>,
}

impl Comparison {
    /// Plays `games` games, a whole number of rotations, and gives what was printed to `show`.
    pub fn play(
        series: &Series,
        games: u64,
        jobs: usize,
        notices: Notices,
        mut show: impl FnMut(&Prints),
    ) -> anyhow::Result<Self> {
        let progress = notices.progress(games, "games");
        let mut whole = Self::new(series);
        parallel::for_each(
            jobs,
            series.blocks(games),
            |block| Self::play_block(series, block),
            |(part, prints)| {
                show(&prints);
                if let (None, Some((game, outcome))) = (&whole.first_fault, &part.first_fault) {
                    notices.warning(series.describe_fault(*game, outcome).unwrap_or_default());
                }
                progress(part.games);
                whole.merge(part);
                Ok(())
            },
        )?;
        Ok(whole)
    }

    fn new(series: &Series) -> Self {
        let seats = series.players.len();
        Self { players: vec![Showing::default(); seats], counts: vec![0; seats], ..Self::default() }
    }

    fn play_block(series: &Series, block: Range<u64>) -> anyhow::Result<(Self, Prints)> {
        let mut part = Self::new(series);
        let mut this_seed = vec![Record::default(); series.players.len()];
        let prints = series.play(block, None, |game, outcome| {
            let is_whole = outcome.ending.fault().is_none();
            for (seat, tally) in outcome.seats.iter().enumerate() {
                let player = series.player_in(seat, game);
                this_seed[player].add(outcome.ending.verdict(seat));
                part.counts[player] += if is_whole { tally.count } else { 0 };
            }
            part.games += 1;
            if part.games.is_multiple_of(this_seed.len() as u64) {
                for (showing, record) in part.players.iter_mut().zip(&mut this_seed) {
                    showing.add_seed(std::mem::take(record));
                }
            }
            if is_whole {
                part.ties += u64::from(matches!(outcome.ending, Ending::Tie | Ending::MaxTurns));
                part.whole_games += 1;
                part.turns += outcome.turns;
            } else {
                part.faults += 1;
                part.first_fault.get_or_insert((game, outcome));
            }
        })?;
        Ok((part, prints))
    }

    fn merge(&mut self, part: Self) {
        self.games += part.games;
        self.ties += part.ties;
        self.faults += part.faults;
        self.whole_games += part.whole_games;
        self.turns += part.turns;
        let first_faults = self.first_fault.take().into_iter().chain(part.first_fault);
        self.first_fault = first_faults.min_by_key(|&(game, _)| game);
        self.players.iter_mut().zip(part.players).for_each(|(showing, more)| *showing += more);
        self.counts.iter_mut().zip(part.counts).for_each(|(count, more)| *count += more);
    }

    pub fn mean_turns(&self) -> f64 {
        per_turn(self.turns, self.whole_games)
    }

    pub fn count_per_turn(&self, player: usize) -> f64 {
        per_turn(self.counts[player], self.turns)
    }
}
