//! Which blocks of which pairings are still to be played.

use super::pairings::Pairings;
use crate::store::Shard;
use crate::store::{EntrantId, Progress, Terms};
use std::collections::HashMap;
use std::ops::Range;

pub struct Fixture {
    /// Indices into the field, and past its end into the format's own opponents.
    pub pairing: [usize; 2],
    /// A whole block. One that a lower `--games` cut short is played again from its start, so that
    /// a plugin's global state sees what it would have in a single run.
    pub games: Range<u64>,
    pub new_games: u64,
}

pub struct Schedule {
    sides: Vec<EntrantId>,
    pairings: Pairings,
    index_of: HashMap<EntrantId, usize>,
    games: u64,
    block_length: u64,
    shard: Shard,
    progress: Progress,
}

impl Schedule {
    pub fn new(field: Vec<EntrantId>, terms: &Terms, progress: Progress) -> Self {
        let sides = terms.format.sides(&field);
        Self {
            index_of: sides.iter().copied().zip(0..).collect(),
            sides,
            pairings: Pairings::new(&terms.format, field.len()),
            games: terms.games_per_pairing,
            block_length: terms.block_length,
            shard: terms.shard,
            progress,
        }
    }

    /// Every pairing gets its first block before any gets its second. Nothing is made in advance.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let all = (0..self.games.div_ceil(self.block_length))
            .flat_map(move |block| self.pairings.iter().map(move |pairing| (block, pairing)));
        all.skip(self.shard.index as usize).step_by(self.shard.count as usize).filter_map(
            |(block, pairing)| {
                let start = block * self.block_length;
                let games = start..self.games.min(start + self.block_length);
                let stored = self
                    .progress
                    .get(&(pairing.map(|index| self.sides[index]), start))
                    .copied()
                    .unwrap_or(0);
                let new_games = (games.end - start).saturating_sub(stored);
                (new_games > 0).then_some(Fixture { pairing, games, new_games })
            },
        )
    }

    /// Whether a block is in this shard's share.
    pub fn includes(&self, pairing: [EntrantId; 2], start: u64) -> bool {
        let [Some(&first), Some(&second)] = pairing.map(|id| self.index_of.get(&id)) else {
            return false;
        };
        let earlier_rounds =
            u128::from(start / self.block_length) * u128::from(self.pairings.count());
        let position = earlier_rounds + self.pairings.position([first, second]) as u128;
        start < self.games
            && position % u128::from(self.shard.count) == u128::from(self.shard.index)
    }

    /// Worked out and not counted, since `--games` may be huge.
    pub fn games_left(&self) -> u64 {
        let pairings = u128::from(self.pairings.count());
        let (index, count) = (u128::from(self.shard.index), u128::from(self.shard.count));
        // Of the fixtures of so many rounds of blocks, every `count`th from `index` on is ours.
        let ours_in_first =
            |blocks: u64| (u128::from(blocks) * pairings + count - 1 - index) / count;
        let whole_blocks = self.games / self.block_length;
        let (whole, cut) = (
            ours_in_first(whole_blocks),
            ours_in_first(whole_blocks + 1) - ours_in_first(whole_blocks),
        );
        let share = whole * u128::from(self.block_length)
            + cut * u128::from(self.games % self.block_length);

        let stored =
            self.progress.iter().filter(|&(&(pairing, start), _)| self.includes(pairing, start));
        let done: u64 =
            stored.map(|(&(_, start), &games)| games.min(self.games.saturating_sub(start))).sum();
        u64::try_from(share).unwrap_or(u64::MAX).saturating_sub(done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(games: u64, shard: &str) -> Schedule {
        Schedule {
            sides: (0..5).collect(),
            pairings: Pairings::new(&<crate::store::TournamentKind>::RoundRobin, 5),
            index_of: (0..5).zip(0..).collect(),
            games,
            block_length: 200,
            shard: shard.parse().unwrap(),
            progress: Progress::new(),
        }
    }

    #[test]
    fn shards_share_every_block_out_once_and_evenly() {
        let mut all = Vec::new();
        for shard in ["0/4", "1/4", "2/4", "3/4"].map(|shard| schedule(450, shard)) {
            assert_eq!(
                shard.games_left(),
                shard.fixtures().map(|fixture| fixture.new_games).sum::<u64>()
            );
            assert!((7..=8).contains(&shard.fixtures().count()));
            assert!(shard.fixtures().all(|fixture| {
                shard.includes(fixture.pairing.map(|index| index as i64), fixture.games.start)
            }));
            all.extend(shard.fixtures().map(|fixture| (fixture.games.start, fixture.pairing)));
        }
        all.sort_unstable();
        assert_eq!(
            all,
            schedule(450, "0/1")
                .fixtures()
                .map(|fixture| (fixture.games.start, fixture.pairing))
                .collect::<Vec<_>>()
        );
    }

    #[test]
    fn a_huge_schedule_starts_at_once() {
        let huge = schedule(1_000_000_000_000_000, "0/1");
        assert_eq!(
            (huge.games_left(), huge.fixtures().next().unwrap().games),
            (10_000_000_000_000_000, 0..200)
        );
    }
}
