//! Every entry of a field against every other.

use crate::field::{Column, Field, Results};
use crate::lanes::{Chunk, Counter, Lane, Vectors, WIDTH, gain, with_narrowest_lanes};
use crate::pair_by_pair::pair_by_pair;
use std::sync::Mutex;
use std::thread;

/// A tile of opponents stays in the first-level cache while a band of entries plays it.
const TILE_BYTES: usize = 24 << 10;
const BAND: usize = 256;

/// Each entry's results, without its game against itself. `done` is told of entries as they finish.
pub fn all_pairs(field: &Field, threads: usize, done: impl Fn(usize) + Sync) -> Vec<Results> {
    if field.scoring.has_the_handouts_winners() {
        all_pairs_with(Vectors::widest(), field, threads, &done)
    } else {
        pair_by_pair(field, threads, &done)
    }
}

fn all_pairs_with(
    vectors: Vectors,
    field: &Field,
    threads: usize,
    done: &(dyn Fn(usize) + Sync),
) -> Vec<Results> {
    let columns: Vec<Column> =
        (0..field.battlefields.count()).map(|battlefield| field.column(battlefield)).collect();
    // Only the order of the counts matters, so each is replaced by its place, from the lane's minimum.
    let most_counts = columns.iter().map(|column| column.counts.len() as u64).max().unwrap_or(0);
    with_narrowest_lanes!(
        field.battlefields.total().max(most_counts / 2),
        play(vectors, field, &columns, threads, done)
    )
}

fn play<L: Lane>(
    vectors: Vectors,
    field: &Field,
    columns: &[Column],
    threads: usize,
    done: &(dyn Fn(usize) + Sync),
) -> Vec<Results> {
    let (entries, battlefields) = (field.entries(), columns.len());
    let values: Vec<L> = columns.iter().map(|column| L::of(column.value.into())).collect();
    // The last chunk is padded with opponents that lose every battlefield to everybody.
    let mut chunks = vec![Chunk([L::MIN; WIDTH]); entries.div_ceil(WIDTH) * battlefields];
    let padding = (entries.next_multiple_of(WIDTH) - entries) as u32;
    for (entry, allocation) in field.allocations().enumerate() {
        for (battlefield, (column, count)) in columns.iter().zip(allocation).enumerate() {
            let place = column.counts.partition_point(|known| known < count);
            chunks[entry / WIDTH * battlefields + battlefield].0[entry % WIDTH] =
                L::of(L::MIN.into() + 1 + place as i64);
        }
    }
    let tile = (TILE_BYTES / (battlefields * size_of::<Chunk<L>>())).clamp(1, Counter::MOST_CHUNKS)
        * battlefields;

    let play_band = |first: usize, band: &mut [Results]| {
        let row = |entry: usize| {
            chunks[entry / WIDTH * battlefields..][..battlefields]
                .iter()
                .map(move |chunk| chunk.0[entry % WIDTH])
        };
        let rows: Vec<L> = (first..first + band.len()).flat_map(row).collect();
        for tile in chunks.chunks(tile) {
            for (results, row) in band.iter_mut().zip(rows.chunks(battlefields)) {
                let [wins, ties] = vectors.run(
                    #[inline(always)]
                    || play_tile(row, &values, tile),
                );
                results.wins += wins;
                results.ties += ties;
            }
        }
        for (results, allocation) in band.iter_mut().zip(field.allocations().skip(first)) {
            (results.wins, results.ties) = (results.wins - padding, results.ties - 1);
            results.losses = entries as u32 - 1 - results.wins - results.ties;
            let with_itself: u64 = columns
                .iter()
                .zip(allocation)
                .map(|(column, &count)| column.half_points(count))
                .sum();
            let own = field.scoring.points(field.battlefields.values(), allocation, allocation);
            results.points = (with_itself - (2.0 * own[0]) as u64) as f64 / 2.0;
        }
        done(band.len());
    };

    let mut results = vec![Results::default(); entries];
    let bands = Mutex::new(results.chunks_mut(BAND).enumerate());
    let next = || bands.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                std::iter::from_fn(next).for_each(|(number, band)| play_band(number * BAND, band))
            });
        }
    });
    results
}

#[inline(always)]
fn play_tile<L: Lane>(row: &[L], values: &[L], tile: &[Chunk<L>]) -> [u32; 2] {
    let mut counter = Counter::new();
    for opponents in tile.chunks_exact(row.len()) {
        let mut margins = [L::ZERO; WIDTH];
        for ((&ours, &value), theirs) in row.iter().zip(values).zip(opponents) {
            for (margin, &theirs) in margins.iter_mut().zip(&theirs.0) {
                *margin = *margin + gain(ours, theirs, value);
            }
        }
        counter.add(&margins);
    }
    counter.totals()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scoring;
    use crate::field::tests::random_field;
    use crate::scoring::tests::{awkward_rule, random_rules};

    fn agrees_with_the_plain_version(field: &Field, every: usize) {
        for vectors in Vectors::available() {
            for (mut fast, allocation) in all_pairs_with(vectors, field, 3, &|_| {})
                .into_iter()
                .zip(field.allocations())
                .step_by(every)
            {
                fast.add_game([field.battlefields.total() as f64 / 2.0; 2]);
                assert_eq!(
                    fast,
                    field.play(allocation),
                    "{vectors:?}, {:?}, {} units",
                    field.battlefields,
                    field.units
                );
            }
        }
    }

    #[test]
    fn under_any_rule() {
        for seed in 0..200 {
            let mut field = random_field(&[3, 1, 4, 1, 5], 15, 1 + seed as usize % 70, seed);
            field.scoring =
                if seed % 9 == 0 { awkward_rule() } else { Scoring::House(random_rules(5, seed)) };
            let all = all_pairs(&field, 1 + seed as usize % 3, |_| {});
            for (mut fast, entry) in all.into_iter().zip(field.allocations()) {
                fast.add_game(field.scoring.points(field.battlefields.values(), entry, entry));
                let plain = field.play(entry);
                assert!((fast.points - plain.points).abs() < 1e-9, "seed {seed}");
                assert_eq!(Results { points: plain.points, ..fast }, plain, "seed {seed}");
            }
        }
    }

    #[test]
    fn on_both_sides_of_each_lanes_largest_margin() {
        for total in [3, 127, 128, 32_767, 32_768, 0x7fff_ffff, 0x8000_0000] {
            for entries in [1, 2, 63, 64, 65, 300] {
                agrees_with_the_plain_version(&random_field(&[total - 2, 1, 1], 9, entries, 1), 1);
            }
        }
        agrees_with_the_plain_version(&random_field(&[1; 500], 700, 130, 2), 1);
    }

    #[test]
    fn on_both_sides_of_a_bytes_most_distinct_counts() {
        for entries in 253..259 {
            let counts =
                (0..entries).flat_map(|entry| [1000 * entry, 1000 * (entries - entry)]).collect();
            agrees_with_the_plain_version(
                &Field { counts, ..random_field(&[2, 1], 1000 * entries, 0, 0) },
                1,
            );
        }
    }

    #[test]
    fn with_more_wins_in_a_lane_than_a_byte_can_count() {
        let counts = (0..17_000).map(|entry| u32::from(entry % 1000 == 0)).collect();
        agrees_with_the_plain_version(&Field { counts, ..random_field(&[1], 1, 0, 0) }, 500);
    }
}
