//! The standings, from the store alone. `docs/tournament.md` gives the method.

use super::scan::scan;
use crate::statistics::rating::ratings;
use crate::statistics::score::{Estimate, Record, Showing};
use crate::store::Played;
use crate::store::{EntrantId, Entry, Store, Terms};
use games::outcome::per_turn;

pub struct Standings {
    pub terms: Terms,
    /// Best first, and in name order within a rank.
    pub rows: Vec<Row>,
    /// `head_to_head[i][j]` is what row `i` got against row `j`.
    pub head_to_head: Vec<Vec<Record>>,
    pub excluded: Vec<Entry>,
    pub games: u64,
    pub void_games: u64,
    is_provisional: bool,
}

pub struct Row {
    id: EntrantId,
    pub entry: Entry,
    pub rank: usize,
    pub record: Record,
    pub interval: [f64; 2],
    pub rating: f64,
    pub count_per_turn: f64,
    /// Its lead over the next row.
    pub lead: Lead,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    /// More than luck, or there is no next row.
    Clear,
    /// About this many more games a pairing would show a lead of this size to be real.
    Unsure {
        more_games: u64,
    },
    Level,
}

impl Standings {
    pub fn read(store: &Store) -> anyhow::Result<Self> {
        let terms = store.terms()?;
        let (field, excluded): (Vec<_>, Vec<_>) =
            store.field()?.into_iter().partition(|(_, entry)| entry.exclusion.is_none());
        let ids: Vec<EntrantId> = field.iter().map(|&(id, _)| id).collect();

        let mut showings = vec![Showing::default(); ids.len()];
        let mut records = vec![vec![Record::default(); ids.len()]; ids.len()];
        let (mut counts, mut turns, mut games) = (vec![0; ids.len()], vec![0; ids.len()], 0);
        let add_game = |pairing: [usize; 2], _, played: &Played| {
            games += 1;
            for (side, &entrant) in pairing.iter().enumerate() {
                records[entrant][pairing[1 - side]].add(played.verdict(side));
                if let Played::Whole { turns: its_turns, counts: its_counts, .. } = played {
                    counts[entrant] += its_counts[side];
                    turns[entrant] += its_turns;
                }
            }
        };
        scan(store, &terms, &ids, add_game, |seed| {
            showings.iter_mut().zip(seed).for_each(|(showing, &record)| showing.add_seed(record));
        })?;

        let ratings = ratings(&records);
        let score = |index: usize| showings[index].record.score();
        let mut order: Vec<usize> = (0..ids.len()).collect();
        order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        let row = |&index: &usize| Row {
            id: ids[index],
            entry: field[index].1.clone(),
            rank: 1 + order.partition_point(|&other| score(other) > score(index)),
            record: showings[index].record,
            interval: showings[index].estimate.interval(),
            rating: ratings[index],
            count_per_turn: per_turn(counts[index], turns[index]),
            lead: Lead::Clear,
        };
        let results_of =
            |&index: &usize| order.iter().map(|&other| records[index][other]).collect();
        let counted_games = showings.iter().map(|showing| showing.record.games()).sum::<u64>() / 2;
        let mut standings = Self {
            rows: order.iter().map(row).collect(),
            head_to_head: order.iter().map(results_of).collect(),
            excluded: excluded.into_iter().map(|(_, entry)| entry).collect(),
            void_games: games - counted_games,
            games,
            terms,
            is_provisional: false,
        };
        standings.judge_leads(store)?;
        Ok(standings)
    }

    /// Neighbours played the same seeds, so their difference is taken seed by seed.
    fn judge_leads(&mut self, store: &Store) -> anyhow::Result<()> {
        let mut leads = vec![Estimate::default(); self.rows.len().saturating_sub(1)];
        let add_seed = |seed: &[Record]| {
            for (lead, (ahead, behind)) in leads.iter_mut().zip(seed.iter().zip(&seed[1..])) {
                if ahead.games() == behind.games() {
                    let half_wins = ahead.half_wins() as i64 - behind.half_wins() as i64;
                    lead.add_seed(half_wins, ahead.games());
                }
            }
        };
        scan(store, &self.terms, &self.ids(), |_, _, _| {}, add_seed)?;
        for (index, lead) in leads.into_iter().enumerate() {
            let gap = self.rows[index].record.score() - self.rows[index + 1].record.score();
            self.rows[index].lead = if gap == 0.0 {
                Lead::Level
            } else if gap > lead.margin() {
                Lead::Clear
            } else {
                // The margin shrinks with the square root of the games.
                let more =
                    self.terms.games_per_pairing as f64 * ((lead.margin() / gap).powi(2) - 1.0);
                Lead::Unsure { more_games: round_up_roughly(more) }
            };
        }
        Ok(())
    }

    pub(super) fn ids(&self) -> Vec<EntrantId> {
        self.rows.iter().map(|row| row.id).collect()
    }

    /// How many games the whole tournament has, over all its shards.
    pub fn games_when_finished(&self) -> u64 {
        let entrants = self.rows.len() as u64;
        (entrants * entrants.saturating_sub(1) / 2).saturating_mul(self.terms.games_per_pairing)
    }

    /// The same standings, but never finished, even if they have every game.
    pub fn provisional(self) -> Self {
        Self { is_provisional: true, ..self }
    }

    pub fn is_finished(&self) -> bool {
        !self.is_provisional && self.games == self.games_when_finished()
    }
}

/// An even number with two significant digits, since it is only an estimate.
fn round_up_roughly(games: f64) -> u64 {
    let games = (games.ceil() as u64).clamp(2, 1 << 52);
    games.next_multiple_of(10u64.pow(games.ilog10().saturating_sub(1)).max(2))
}
