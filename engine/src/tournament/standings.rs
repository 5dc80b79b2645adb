//! The standings, from the store alone. `docs/tournament.md` gives the method.

use super::block::{Blame, FaultedGame, Played};
use super::rating::ratings;
use super::store::{EntrantId, Entry, Store, Terms};
use crate::chance::nth_seed;
use crate::outcome::per_turn;
use crate::score::{Estimate, Record};
use crate::series::fault_sentence;
use std::collections::HashMap;

pub struct Standings {
    pub terms: Terms,
    /// Best first, and in name order within a rank.
    pub rows: Vec<Row>,
    /// `head_to_head[i][j]` is what row `i` got against row `j`.
    pub head_to_head: Vec<Vec<Record>>,
    pub excluded: Vec<Entry>,
    pub games: u64,
    pub void_games: u64,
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

/// One game with a fault in it.
pub struct Incident<'a> {
    pub seated: [&'a Entry; 2],
    /// The row at fault. If there is none, the game is void.
    pub culprit: Option<usize>,
    pub seed: u64,
    pub sentence: String,
}

#[derive(Clone, Default)]
struct Totals {
    record: Record,
    estimate: Estimate,
    count: u64,
    turns: u64,
}

impl Standings {
    pub fn read(store: &Store) -> anyhow::Result<Self> {
        let terms = store.terms()?;
        let (field, excluded): (Vec<_>, Vec<_>) =
            store.field()?.into_iter().partition(|(_, entry)| entry.exclusion.is_none());
        let ids: Vec<EntrantId> = field.iter().map(|&(id, _)| id).collect();

        let mut totals = vec![Totals::default(); ids.len()];
        let mut records = vec![vec![Record::default(); ids.len()]; ids.len()];
        let mut games = 0;
        let add_game = |pairing: [usize; 2], _, played: &Played| {
            games += 1;
            for (side, &entrant) in pairing.iter().enumerate() {
                records[entrant][pairing[1 - side]].add(played.verdict(side));
                if let Played::Whole { turns, counts, .. } = played {
                    totals[entrant].count += counts[side];
                    totals[entrant].turns += turns;
                }
            }
        };
        let mut by_seed = vec![(Record::default(), Estimate::default()); ids.len()];
        scan(store, &terms, &ids, add_game, |seed| {
            for ((record, estimate), &this) in by_seed.iter_mut().zip(seed) {
                *record += this;
                estimate.add_seed(this.half_wins() as i64, this.games());
            }
        })?;
        for (totals, (record, estimate)) in totals.iter_mut().zip(by_seed) {
            (totals.record, totals.estimate) = (record, estimate);
        }

        let ratings = ratings(&records);
        let mut order: Vec<usize> = (0..ids.len()).collect();
        order.sort_by(|&a, &b| totals[b].record.score().total_cmp(&totals[a].record.score()));
        let row = |&index: &usize| {
            let Totals { record, estimate, count, turns } = totals[index];
            Row {
                id: ids[index],
                entry: field[index].1.clone(),
                rank: 1 + totals
                    .iter()
                    .filter(|other| other.record.score() > record.score())
                    .count(),
                record,
                interval: estimate.interval(),
                rating: ratings[index],
                count_per_turn: per_turn(count, turns),
                lead: Lead::Clear,
            }
        };
        let mut standings = Self {
            rows: order.iter().map(row).collect(),
            head_to_head: order
                .iter()
                .map(|&i| order.iter().map(|&j| records[i][j]).collect())
                .collect(),
            excluded: excluded.into_iter().map(|(_, entry)| entry).collect(),
            void_games: games - totals.iter().map(|totals| totals.record.games()).sum::<u64>() / 2,
            games,
            terms,
        };
        standings.judge_leads(store)?;
        Ok(standings)
    }

    /// Neighbours played the same seeds, so their difference is taken seed by seed.
    fn judge_leads(&mut self, store: &Store) -> anyhow::Result<()> {
        let mut leads = vec![Estimate::default(); self.rows.len().saturating_sub(1)];
        scan(
            store,
            &self.terms,
            &self.ids(),
            |_, _, _| {},
            |seed| {
                for (lead, pair) in leads
                    .iter_mut()
                    .zip(seed.windows(2))
                    .filter(|(_, pair)| pair[0].games() == pair[1].games())
                {
                    lead.add_seed(
                        pair[0].half_wins() as i64 - pair[1].half_wins() as i64,
                        pair[0].games(),
                    );
                }
            },
        )?;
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

    fn ids(&self) -> Vec<EntrantId> {
        self.rows.iter().map(|row| row.id).collect()
    }

    /// How many games the whole tournament has, over all its shards.
    pub fn games_when_finished(&self) -> u64 {
        let entrants = self.rows.len() as u64;
        (entrants * entrants.saturating_sub(1) / 2).saturating_mul(self.terms.games_per_pairing)
    }

    pub fn is_finished(&self) -> bool {
        self.games == self.games_when_finished()
    }

    /// Goes through the faults. There may be millions, so they are not kept.
    pub fn for_each_incident(
        &self,
        store: &Store,
        mut visit: impl FnMut(Incident),
    ) -> anyhow::Result<()> {
        if self.void_games == 0 && self.rows.iter().all(|row| row.record.faults == 0) {
            return Ok(());
        }
        let add_game = |pairing: [usize; 2], game: u64, played: &Played| {
            let Played::Fault(FaultedGame { blame, turn, message }) = played else { return };
            let (culprit, name) = match *blame {
                Blame::Side(side) => {
                    let row = pairing[usize::from(side) % 2];
                    (Some(row), Some(&self.rows[row].entry.name))
                }
                Blame::Board => (None, self.terms.board.as_ref().map(|board| &board.name)),
                Blame::Unknown => (None, None),
            };
            visit(Incident {
                seated: [0, 1]
                    .map(|seat| &self.rows[pairing[crate::worker::player_in(seat, game, 2)]].entry),
                culprit,
                seed: nth_seed(self.terms.seed, game / 2),
                sentence: fault_sentence(
                    &self.terms.game,
                    name.map(String::as_str),
                    *turn,
                    message,
                ),
            });
        };
        scan(store, &self.terms, &self.ids(), add_game, |_| {})
    }
}

/// Visits each game among `ids`, and then for each seed what every entrant got from it. Entrants
/// are given by their index in `ids`. Only one block of seeds is in memory at a time.
fn scan(
    store: &Store,
    terms: &Terms,
    ids: &[EntrantId],
    mut each_game: impl FnMut([usize; 2], u64, &Played),
    mut each_seed: impl FnMut(&[Record]),
) -> anyhow::Result<()> {
    let index_of: HashMap<EntrantId, usize> = ids.iter().copied().zip(0..).collect();
    let (mut seeds, mut start) = (Vec::<Vec<Record>>::new(), 0);
    store.for_each_block(|block| {
        let [Some(&first), Some(&second)] = block.pairing.map(|id| index_of.get(&id)) else {
            return Ok(());
        };
        if block.start != std::mem::replace(&mut start, block.start) {
            seeds.drain(..).for_each(|seed| each_seed(&seed));
        }
        for (offset, (game, played)) in
            (start..terms.games_per_pairing).zip(&block.games).enumerate()
        {
            if seeds.len() <= offset / 2 {
                seeds.push(vec![Record::default(); ids.len()]);
            }
            seeds[offset / 2][first].add(played.verdict(0));
            seeds[offset / 2][second].add(played.verdict(1));
            each_game([first, second], game, played);
        }
        Ok(())
    })?;
    seeds.iter().for_each(|seed| each_seed(seed));
    Ok(())
}

/// An even number with two significant digits, since it is only an estimate.
fn round_up_roughly(games: f64) -> u64 {
    let games = (games.ceil() as u64).clamp(2, 1 << 52);
    games.next_multiple_of(10u64.pow(games.ilog10().saturating_sub(1)).max(2))
}
