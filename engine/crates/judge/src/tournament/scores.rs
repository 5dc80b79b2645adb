//! Ranks armies or bots by their scores.

use super::scan::scan;
use crate::statistics::rating::{performance, ratings};
use crate::statistics::score::{Estimate, Record, Showing};
use crate::store::{EntrantId, Entry, Played, Store, Terms, TournamentKind};
use games::effort::Effort;
use games::outcome::per_turn;

pub struct Scores {
    /// Best first, and in name order within a rank.
    pub rows: Vec<Row>,
    /// In a round robin, `head_to_head[i][j]` is what row `i` got against row `j`.
    pub head_to_head: Vec<Vec<Record>>,
}

pub struct Row {
    pub(super) id: EntrantId,
    pub entry: Entry,
    /// `None` until it has played.
    pub rank: Option<usize>,
    pub record: Record,
    pub interval: [f64; 2],
    pub rating: f64,
    pub count_per_turn: f64,
    /// Nothing, unless it has whole games and the store has this for them all.
    pub effort: Option<Effort>,
    /// For each of a gauntlet's references, what it got and what the reference got.
    pub against: Vec<[Record; 2]>,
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

/// What a side spent in its whole games.
#[derive(Clone, Default)]
struct Costs {
    count: u64,
    turns: u64,
    effort: Option<Effort>,
    lacks_some_effort: bool,
}

impl Costs {
    fn add(&mut self, played: &Played, side: usize) {
        let (turns, counts) = match played {
            Played::Whole { turns, counts, .. } => {
                self.lacks_some_effort = true;
                (turns, counts)
            }
            Played::WholeBattle { turns, counts, efforts, .. } => {
                *self.effort.get_or_insert_default() += efforts[side];
                (turns, counts)
            }
            Played::Fault(_) | Played::Hosted { .. } => return,
        };
        // A native plugin reports its own count, and may report any.
        self.count = self.count.saturating_add(counts[side]);
        self.turns = self.turns.saturating_add(*turns);
    }
}

impl Scores {
    /// `count` is shown each game.
    pub(super) fn read(
        store: &Store,
        terms: &Terms,
        field: &[(EntrantId, Entry)],
        mut count: impl FnMut(&Played),
    ) -> anyhow::Result<Self> {
        let ids: Vec<EntrantId> = field.iter().map(|&(id, _)| id).collect();
        let references = ids.len()..ids.len() + terms.format.references().len();
        let sides = references.end;
        let mut showings = vec![Showing::default(); ids.len()];
        let mut records = vec![vec![Record::default(); sides]; sides];
        let mut costs = vec![Costs::default(); sides];
        let add_game = |pairing: [usize; 2], _, played: &Played| {
            count(played);
            for (side, &player) in pairing.iter().enumerate() {
                records[player][pairing[1 - side]].add(played.verdict(side));
                costs[player].add(played, side);
            }
        };
        scan(store, terms, &ids, add_game, |seed| {
            showings.iter_mut().zip(seed).for_each(|(showing, &record)| showing.add_seed(record));
        })?;

        let is_round_robin = matches!(terms.format, TournamentKind::RoundRobin);
        let ratings = match is_round_robin {
            true => ratings(&records),
            false => showings.iter().map(|showing| performance(showing.record)).collect(),
        };
        let has_played = |index: usize| showings[index].record.games() > 0;
        let score =
            |index: usize| if has_played(index) { showings[index].record.score() } else { -1.0 };
        let mut order: Vec<usize> = (0..ids.len()).collect();
        order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        let row = |&index: &usize| Row {
            id: ids[index],
            entry: field[index].1.clone(),
            rank: has_played(index)
                .then(|| 1 + order.partition_point(|&other| score(other) > score(index))),
            record: showings[index].record,
            interval: showings[index].estimate.interval(),
            rating: ratings[index],
            count_per_turn: per_turn(costs[index].count, costs[index].turns),
            effort: costs[index].effort.filter(|_| !costs[index].lacks_some_effort),
            against: (references.clone())
                .map(|reference| [records[index][reference], records[reference][index]])
                .collect(),
            lead: Lead::Clear,
        };
        let results_of =
            |&index: &usize| order.iter().map(|&other| records[index][other]).collect();
        let mut scores = Self {
            rows: order.iter().map(row).collect(),
            head_to_head: order.iter().filter(|_| is_round_robin).map(results_of).collect(),
        };
        scores.judge_leads(store, terms)?;
        Ok(scores)
    }

    /// Neighbours played the same seeds, so their difference is taken seed by seed.
    fn judge_leads(&mut self, store: &Store, terms: &Terms) -> anyhow::Result<()> {
        let mut leads = vec![Estimate::default(); self.rows.len().saturating_sub(1)];
        let add_seed = |seed: &[Record]| {
            for (lead, (ahead, behind)) in leads.iter_mut().zip(seed.iter().zip(&seed[1..])) {
                if ahead.games() == behind.games() {
                    let half_wins = ahead.half_wins() as i64 - behind.half_wins() as i64;
                    lead.add_seed(half_wins, ahead.games());
                }
            }
        };
        let ids: Vec<EntrantId> = self.rows.iter().map(|row| row.id).collect();
        scan(store, terms, &ids, |_, _, _| {}, add_seed)?;
        for (index, lead) in leads.into_iter().enumerate() {
            let gap = self.rows[index].record.score() - self.rows[index + 1].record.score();
            self.rows[index].lead = if self.rows[index + 1].rank.is_none() {
                Lead::Clear
            } else if gap == 0.0 {
                Lead::Level
            } else if gap > lead.margin() {
                Lead::Clear
            } else {
                // The margin shrinks with the square root of the games.
                let more = terms.games_per_pairing as f64 * ((lead.margin() / gap).powi(2) - 1.0);
                Lead::Unsure { more_games: round_up_roughly(more) }
            };
        }
        Ok(())
    }
}

/// An even number with two significant digits, since it is only an estimate.
fn round_up_roughly(games: f64) -> u64 {
    let games = (games.ceil() as u64).clamp(2, 1 << 52);
    games.next_multiple_of(10u64.pow(games.ilog10().saturating_sub(1)).max(2))
}
