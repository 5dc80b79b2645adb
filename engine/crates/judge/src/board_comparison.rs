//! Two boards on the same games, compared by their count per turn.

use crate::parallel;
use crate::series::Series;
use crate::statistics::ratio::Ratio;
use games::outcome::{Culprit, Outcome};
use host::Prints;
use notice::Notices;
use std::ops::{ControlFlow, Range};

#[derive(Default)]
pub struct BoardComparison {
    /// For each board.
    pub games: u64,
    pub faults: u64,
    /// The earliest game with a fault: its board, its number and its outcome.
    pub first_fault: Option<(usize, u64, Outcome)>,
    pub boards: [BoardShowing; 2],
    /// The first board's share of the two counts. A seed's luck moves both alike, and so cancels.
    first_share: Ratio,
}

/// The counts are over the seeds that both boards played with no fault.
#[derive(Default)]
pub struct BoardShowing {
    pub count: u64,
    pub count_per_turn: Ratio,
    /// Its own.
    pub faults: u64,
}

impl BoardComparison {
    /// Plays `games` games of each series, which differ only in their boards.
    pub fn play(
        both: [&Series; 2],
        games: u64,
        jobs: usize,
        notices: Notices,
        mut show: impl FnMut(&Prints),
    ) -> anyhow::Result<Self> {
        let progress = notices.progress(games, "games");
        let mut whole = Self::default();
        parallel::in_order(
            jobs,
            both[0].blocks(games),
            |block| Ok([play_block(both[0], block.clone())?, play_block(both[1], block)?]),
            |[(first, first_prints), (second, second_prints)]| {
                show(&first_prints);
                show(&second_prints);
                let seats = both[0].players.len();
                for (first, second) in first.chunks(seats).zip(second.chunks(seats)) {
                    whole.add_seed([first, second]);
                }
                progress(first.len() as u64);
                ControlFlow::Continue(())
            },
        )?;
        Ok(whole)
    }

    fn add_seed(&mut self, outcomes: [&[Outcome]; 2]) {
        let faults_before = self.faults;
        for (board, outcomes) in outcomes.into_iter().enumerate() {
            for (game, outcome) in (self.games..).zip(outcomes) {
                let Some(fault) = outcome.ending.fault() else { continue };
                self.faults += 1;
                self.boards[board].faults += u64::from(fault.culprit == Culprit::Board);
                self.first_fault.get_or_insert_with(|| (board, game, outcome.clone()));
            }
        }
        self.games += outcomes[0].len() as u64;
        if self.faults > faults_before {
            return;
        }
        let counts = outcomes
            .map(|games| games.iter().map(|it| it.board_count).fold(0, u64::saturating_add));
        for ((showing, count), games) in self.boards.iter_mut().zip(counts).zip(outcomes) {
            showing.count = showing.count.saturating_add(count);
            showing.count_per_turn.add_seed(count, games.iter().map(|game| game.turns).sum());
        }
        self.first_share.add_seed(counts[0], counts[0].saturating_add(counts[1]));
    }

    /// The board with the lower count per turn, unless they are level or either had a fault.
    pub fn leader(&self) -> Option<usize> {
        let [first, second] = self.boards.each_ref().map(|board| board.count_per_turn.mean());
        let are_sound = self.boards.iter().all(|board| board.faults == 0);
        (are_sound && first != second).then_some(usize::from(second < first))
    }

    /// The leader, if its lead is more than luck.
    pub fn sure_leader(&self) -> Option<usize> {
        let [low, high] = self.first_share.interval();
        self.leader().filter(|&leader| [high < 0.5, low > 0.5][leader])
    }
}

fn play_block(series: &Series, block: Range<u64>) -> anyhow::Result<(Vec<Outcome>, Prints)> {
    let mut outcomes = Vec::new();
    let prints = series.play(block, None, |_, outcome| outcomes.push(outcome))?;
    Ok((outcomes, prints))
}
