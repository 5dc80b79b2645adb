//! The search against playing every allocation, a game at a time.

use super::*;
use crate::Scoring;
use crate::field::tests::random_field;
use crate::lanes::Vectors;
use crate::scoring::tests::{awkward_rule, random_rules};
use crate::solve::every_allocation;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const RANKINGS: [Ranking; 3] = [Ranking::Score, Ranking::Wins, Ranking::Points];
const GAMES: [(&[u32], u32); 11] = [
    (&[4], 3),
    (&[1, 1], 9),
    (&[1, 2, 3, 4], 14),
    (&[1; 6], 7),
    (&[3, 1, 4, 1, 5], 11),
    (&[90, 60, 40], 30),
    (&[2, 3, 4], 130),
    (&[100, 26, 1], 126),
    (&[70_000, 3], 5000),
    (&[u32::MAX, 5, 7], 9),
    (&[1; 51], 1),
];

/// Each game under the handout's rules, and then under random ones.
fn fields(count: usize) -> impl Iterator<Item = Field> {
    (0..count).map(|seed| {
        let (values, units) = GAMES[seed % GAMES.len()];
        let mut field = random_field(values, units, [1, 7, 64, 150][seed / 3 % 4], seed as u64);
        if seed >= GAMES.len() {
            field.scoring = Scoring::House(random_rules(values.len(), seed as u64));
        }
        field
    })
}

/// The highest key by each ranking.
fn by_brute_force(field: &Field) -> [(Ranking, u64); 3] {
    let all = every_allocation(field.battlefields.count(), field.units);
    let results: Vec<Results> = all.iter().map(|allocation| field.play(allocation)).collect();
    RANKINGS.map(|ranking| (ranking, results.iter().map(|&one| ranking.key(one)).max().unwrap()))
}

#[test]
fn it_finds_what_brute_force_finds() {
    for (seed, field) in fields(20).enumerate() {
        for (ranking, most) in by_brute_force(&field) {
            let best = beat(&field, ranking, 2, &|| false).unwrap();
            assert_eq!((ranking.key(best.results), best.bound), (most, Some(most)), "{seed}");
            assert_eq!(best.allocation.iter().sum::<u32>(), field.units);
        }
    }
}

/// The climb finds the best of most small games, which would hide a bound that cuts too much.
#[test]
fn from_a_poor_start_it_finds_the_same_with_any_threads_and_vectors() {
    fn check<L: Lane>(field: &Field, ranking: Ranking, most: u64) {
        let mut lineup = Lineup::<L>::new(field, field.scoring.monotone().unwrap(), ranking);
        let mut poor = vec![0; field.battlefields.count()];
        poor[0] = field.units;
        let poor = (ranking.key(field.play(&poor)), poor);
        let first = Search::new(field, &lineup, &|| false).improve(poor.clone(), 1);
        let found = (ranking.key(field.play(&first.0)), first.1, first.0.iter().sum());
        assert_eq!(found, (most, most, field.units), "{ranking:?}, {:?}", field.scoring);
        for (threads, vectors) in (2..).zip(Vectors::available()) {
            lineup.vectors = vectors;
            let search = Search::new(field, &lineup, &|| false);
            assert_eq!(search.improve(poor.clone(), threads), first);
        }
    }
    for field in fields(120) {
        for (ranking, most) in by_brute_force(&field) {
            with_narrowest_lanes!(largest_number(&field), check(&field, ranking, most));
        }
    }
}

/// The allocations are those that release 1.0.0 gave. The climb finds none of them.
#[test]
fn of_equals_it_gives_the_released_one() {
    for (seed, released) in [
        (3, [2, 16, 67, 6, 5083, 4826]),
        (7, [10, 127, 1, 277, 4655, 4930]),
        (12, [5, 573, 389, 352, 4626, 4055]),
    ] {
        let field = random_field(&[1, 2, 3, 4, 5, 6], 10_000, 200, seed);
        assert_eq!(beat(&field, Ranking::Wins, 2, &|| false).unwrap().allocation, released);
    }
}

#[test]
fn the_bound_falls_as_it_goes_on_and_never_below_the_truth() {
    let field = random_field(&[1, 2, 3, 4, 5, 6], 24, 100, 1);
    let [(ranking, most), ..] = by_brute_force(&field);
    let lineup = Lineup::<i8>::new(&field, field.scoring.monotone().unwrap(), ranking);
    let bounds = [0, 10, 30, 100, usize::MAX].map(|patience| {
        let asked = AtomicUsize::new(0);
        let must_stop = || asked.fetch_add(1, Relaxed) >= patience;
        Search::new(&field, &lineup, &must_stop).improve((0, vec![4; 6]), 1).1
    });
    assert!(bounds.is_sorted_by(|a, b| a >= b) && bounds[4] == most, "{bounds:?}");
    assert!(most < bounds[3] && bounds[3] < bounds[0], "{bounds:?}");
}

#[test]
fn stopped_at_once_it_still_has_an_allocation() {
    let field = random_field(&[1, 2, 3, 4, 5], 20, 200, 1);
    let [(ranking, most), ..] = by_brute_force(&field);
    let best = beat(&field, ranking, 1, &|| true).unwrap();
    assert!(best.allocation.iter().sum::<u32>() == 20 && best.bound > Some(most));
}

#[test]
fn a_custom_rule_is_played_well_but_nothing_is_proven() {
    let field = Field { scoring: awkward_rule(), ..random_field(&[9, 5, 14, 7], 12, 20, 1) };
    for (ranking, most) in by_brute_force(&field) {
        let best = beat(&field, ranking, 2, &|| false).unwrap();
        assert_eq!((ranking.key(best.results), best.bound), (most, None));
    }
}
