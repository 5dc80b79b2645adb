//! Ranks boards by their count per turn.

use super::incidents::describe;
use super::scan::scan;
use crate::statistics::ratio::Ratio;
use crate::store::{Blame, EntrantId, Entry, Exclusion, Played, Store, Terms};
use games::chance::nth_seed;

pub struct BoardRow {
    pub(super) id: EntrantId,
    pub entry: Entry,
    pub rank: Option<usize>,
    /// Those without a fault, which are all that count.
    pub games: u64,
    /// Nothing, if it has no such game.
    pub count_per_turn: Option<f64>,
    /// Nothing, with fewer than two seeds.
    pub interval: Option<[f64; 2]>,
}

#[derive(Clone, Default)]
struct Measure {
    games: u64,
    over_seeds: Ratio,
    /// The count and the turns of the seed that is being read.
    seed: [u64; 2],
    first_fault: Option<Exclusion>,
}

/// The rows, and the boards that a fault in a game excludes. `count` is shown each game.
pub(super) fn read(
    store: &Store,
    terms: &Terms,
    field: &[(EntrantId, Entry)],
    mut count: impl FnMut(&Played),
) -> anyhow::Result<(Vec<BoardRow>, Vec<Entry>)> {
    let ids: Vec<EntrantId> = field.iter().map(|&(id, _)| id).collect();
    let seats = terms.format.seats() as u64;
    let mut measures = vec![Measure::default(); ids.len()];
    let add_game = |[board, _]: [usize; 2], game: u64, played: &Played| {
        count(played);
        let measure = &mut measures[board];
        match played {
            Played::Hosted { turns, board_count } => measure.add_game(*board_count, *turns),
            Played::Fault(fault) if fault.blame == Blame::Board => {
                measure.first_fault.get_or_insert_with(|| Exclusion {
                    reason: format!(
                        "faulted in a game: {}",
                        describe(fault, terms, &[], Some(&field[board].1))
                    ),
                    seed: Some(nth_seed(terms.seed, game / seats)),
                    timed_out_at: None,
                });
            }
            _ => {}
        }
        if (game + 1).is_multiple_of(seats) {
            measure.end_seed();
        }
    };
    scan(store, terms, &ids, add_game, |_| {})?;

    let (mut rows, mut faulty) = (Vec::new(), Vec::new());
    for ((id, entry), measure) in field.iter().cloned().zip(measures) {
        match measure.first_fault {
            exclusion @ Some(_) => faulty.push(Entry { exclusion, ..entry }),
            None => rows.push(BoardRow {
                id,
                entry,
                rank: None,
                games: measure.games,
                count_per_turn: (measure.games > 0).then(|| measure.over_seeds.mean()),
                interval: Some(measure.over_seeds.interval()).filter(|[_, high]| high.is_finite()),
            }),
        }
    }
    let cost = |row: &BoardRow| row.count_per_turn.unwrap_or(f64::INFINITY);
    rows.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    for index in 0..rows.len() {
        rows[index].rank = rows[index]
            .count_per_turn
            .map(|own| 1 + rows.partition_point(|other| cost(other) < own));
    }
    Ok((rows, faulty))
}

impl Measure {
    fn add_game(&mut self, count: u64, turns: u64) {
        self.games += 1;
        self.seed = [self.seed[0].saturating_add(count), self.seed[1] + turns];
    }

    fn end_seed(&mut self) {
        let [count, turns] = std::mem::take(&mut self.seed);
        self.over_seeds.add_seed(count, turns);
    }
}
