//! The rules, with scripted chance and plugins whose costs are easy to work out.

use super::torus::Torus;
use super::*;
use crate::chance::{Chance, SeededChance};
use crate::event::{Event, Observer};
use crate::outcome::{Culprit, Ending, Outcome, Tally};
use std::collections::{BinaryHeap, HashMap};

const UP: u32 = 0;
const RIGHT: u32 = 1;
const DOWN: u32 = 2;
const LEFT: u32 = 3;

struct Script(std::vec::IntoIter<u32>);

impl Chance for Script {
    fn below(&mut self, bound: u32) -> u32 {
        let draw = self.0.next().expect("the script has a draw left");
        assert!(draw < bound);
        draw
    }
}

fn script(draws: &[&[u32]]) -> Script {
    Script(draws.concat().into_iter())
}

/// An army whose every insertion and every removal has one price.
#[derive(Default)]
struct Priced {
    heaps: [BinaryHeap<u32>; 3],
    insert: u64,
    remove: u64,
}

fn priced(insert: u64, remove: u64) -> Priced {
    Priced { insert, remove, ..Priced::default() }
}

impl Army for Priced {
    fn insert(&mut self, squad: Squad) -> Reply<()> {
        for (heap, strength) in self.heaps.iter_mut().zip(squad) {
            heap.extend(Some(strength).filter(|&strength| strength > 0));
        }
        Ok(Answer { value: (), cost: self.insert })
    }

    fn remove_max(&mut self) -> Reply<Squad> {
        let value = self.heaps.each_mut().map(|heap| heap.pop().unwrap_or(0));
        Ok(Answer { value, cost: self.remove })
    }

    fn is_empty(&mut self) -> Reply<bool> {
        Ok(Answer { value: self.heaps.iter().all(BinaryHeap::is_empty), cost: 1000 })
    }
}

/// A get costs 1 and a put 2. The layout's price must never be counted.
#[derive(Default)]
struct PlainBoard {
    layout: HashMap<[i64; 2], String>,
    map: HashMap<String, i64>,
}

impl Board for PlainBoard {
    fn layout_get(&mut self, point: [i64; 2]) -> Reply<&str> {
        Ok(Answer { value: &self.layout[&point], cost: 1000 })
    }

    fn layout_replace(&mut self, point: [i64; 2], land: &str) -> Reply<()> {
        self.layout.insert(point, land.into());
        Ok(Answer { value: (), cost: 1000 })
    }

    fn map_get(&mut self, key: &str) -> Reply<Option<i64>> {
        Ok(Answer { value: self.map.get(key).copied(), cost: 1 })
    }

    fn map_put(&mut self, key: &str, value: i64) -> Reply<()> {
        self.map.insert(key.into(), value);
        Ok(Answer { value: (), cost: 2 })
    }
}

impl Observer for Vec<Event> {
    fn event(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }

    fn begin_turn(&mut self, _: u64) {}

    fn tally(&mut self, _: usize, _: Tally) {}

    fn board_count(&mut self, _: u64) {}
}

/// A board of one type, on which the game stops after `max_turns`.
fn plain(size: u32, value: i64, max_turns: u64) -> Setup {
    let terrain = Terrain {
        size,
        types: vec![("plain".into(), value)],
        cells: vec![0; (size * size) as usize],
    };
    Setup { terrain, rules: Rules { max_turns, ..Rules::default() }, effects: None }
}

fn play(setup: &Setup, armies: &mut [Priced], chance: impl Chance) -> (Outcome, Vec<Event>) {
    let (mut land, mut record) = (Land::new(setup), Itinerary::default());
    let mut march = March::new(
        setup,
        armies.len(),
        PlainBoard::default(),
        None,
        &mut land,
        &mut record,
        chance,
    )
    .unwrap();
    let mut events = Vec::new();
    (super::play(setup.rules, armies, &mut march, &mut events), events)
}

fn battles(events: &[Event]) -> Vec<([usize; 2], [u64; 2])> {
    let battle = |event: &Event| match *event {
        Event::Battle { armies, costs, .. } => Some((armies, costs)),
        _ => None,
    };
    events.iter().filter_map(battle).collect()
}

#[test]
fn the_cheaper_army_wins_between_equal_soldiers() {
    let draws = script(&[&[0, 1], &[DOWN, 2], &[DOWN, 2]]);
    let (outcome, events) = play(&plain(5, 1, 9), &mut [priced(2, 4), priced(2, 3)], draws);
    let effect = |army, board_count| Event::Effect {
        turn: 1,
        army,
        amount: 1,
        recruits: vec![3],
        count: 2,
        board_count,
    };
    assert_eq!(
        events,
        [
            Event::Move { turn: 1, army: 0, to: [1, 0] },
            effect(0, 3),
            Event::Move { turn: 1, army: 1, to: [1, 1] },
            effect(1, 6),
            Event::Battle {
                turn: 1,
                armies: [0, 1],
                costs: [6, 5],
                averages: None,
                squads: [[3; 3]; 2],
                survivors: [[0; 3], [3; 3]],
                counts: [8, 7]
            },
        ]
    );
    assert_eq!(
        (&outcome.ending, outcome.turns, outcome.total_count()),
        (&Ending::Victory(1), 1, 8 + 7 + 6)
    );
}

#[test]
fn the_advantage_is_worth_exactly_one_strength() {
    let squads = [[2, 2, 0], [3, 4, 1]];
    assert_eq!(game::survivors(squads, 1.cmp(&2)), [[2, 0, 0], [3, 4, 1]]);
    assert_eq!(game::survivors(squads, 2.cmp(&2)), [[0, 0, 0], [3, 4, 1]]);
    assert_eq!(game::survivors([[2, 3, 4], [2, 2, 2]], 2.cmp(&1)), [[0, 3, 4], [2, 2, 0]]);
}

#[test]
fn each_advantage_rule_compares_its_own_cost() {
    // Side by side, down to fresh land twice and back up to land worn to 1, then to 0.
    let costs_under = |advantage| {
        let mut setup = plain(5, 2, 5);
        setup.rules.advantage = advantage;
        let turns: [&[u32]; 5] = [&[DOWN, 0, 0], &[DOWN, 0, 0], &[UP, 0], &[DOWN, 0], &[UP]];
        let draws: Vec<u32> = turns.iter().flat_map(|turn| turn.repeat(2)).collect();
        let (_, events) =
            play(&setup, &mut [priced(10, 1), priced(10, 1)], script(&[&[0, 1], &draws]));
        battles(&events).iter().map(|(_, costs)| costs[0]).collect::<Vec<_>>()
    };
    // The retreat's 10 is in the next reading: a lone recruit's, or the next removal's.
    assert_eq!(costs_under(Advantage::Lab), [11, 11, 21, 21, 11]);
    assert_eq!(costs_under(Advantage::DeployRetreat), [1, 11, 11, 11, 11]);
}

#[test]
fn on_a_full_board_nobody_moves_and_pairs_battle_in_seat_order() {
    let mut setup = plain(2, 0, 9);
    let draws = || script(&[&[3, 3, 2, 1, 0], &[0; 4]]);
    let armies = || [(); 4].map(|()| priced(0, 1));
    let (outcome, events) = play(&setup, &mut armies(), draws());
    assert_eq!(events[0], Event::Move { turn: 1, army: 0, to: [1, 1] });
    assert_eq!(
        battles(&events),
        [
            ([0, 1], [1, 1]),
            ([0, 2], [2, 1]),
            ([0, 3], [3, 1]),
            ([1, 2], [2, 2]),
            ([1, 3], [3, 2]),
            ([2, 3], [3, 3])
        ]
    );
    assert_eq!((outcome.ending, outcome.turns), (Ending::Tie, 1));

    setup.rules.neighbours = Neighbourhood::Four;
    let pairs: Vec<_> =
        battles(&play(&setup, &mut armies(), draws()).1).iter().map(|battle| battle.0).collect();
    assert_eq!(pairs, [[0, 1], [0, 2], [1, 3], [2, 3]]);
}

#[test]
fn moves_wrap_and_avoid_other_armies() {
    let draws = script(&[&[0, 1], &[RIGHT, LEFT, 0], &[LEFT, 0]]);
    let (outcome, events) = play(&plain(5, 1, 1), &mut [priced(1, 1), priced(1, 1)], draws);
    assert_eq!(events[0], Event::Move { turn: 1, army: 0, to: [0, 4] });
    assert_eq!(events[2], Event::Move { turn: 1, army: 1, to: [0, 0] });
    assert_eq!((battles(&events).len(), outcome.ending), (1, Ending::MaxTurns));
}

#[test]
fn small_boards_have_only_distinct_neighbours() {
    let count = |size, neighbourhood| Torus::new(size, neighbourhood).neighbour_count();
    assert_eq!([2, 3].map(|size| count(size, Neighbourhood::Eight)), [3, 8]);
    assert_eq!([2, 3].map(|size| count(size, Neighbourhood::Four)), [2, 4]);
}

#[test]
fn wear_overwrites_the_maps_entry_until_the_land_is_restored() {
    let terrain = Terrain {
        size: 2,
        types: vec![("4".into(), 9), ("hill".into(), 5)],
        cells: vec![0, 0, 1, 1],
    };
    let setup = Setup { terrain, rules: Rules::default(), effects: None };
    let mut land = Land::new(&setup);
    assert_eq!([0, 2, 1, 1].map(|cell| land.visit(cell).old_value), [9, 5, 4, 3]);
    land.restore();
    assert_eq!(land.visit(1).old_value, 9);
}

#[test]
fn the_referee_says_what_it_expected() {
    let mut stowaway = priced(1, 1);
    stowaway.heaps[1].push(9);
    let draws = script(&[&[0, 1], &[DOWN, 2], &[DOWN, 2]]);
    let (outcome, _) = play(&plain(5, 1, 9), &mut [priced(1, 1), stowaway], draws);
    let fault = outcome.ending.fault().unwrap();
    assert_eq!((fault.culprit, outcome.victor()), (Culprit::Seat(1), Some(0)));
    assert_eq!(
        fault.message,
        "returned (man 3, elf 9, dwarf 3) from remove_max, but its best squad (man 3, elf 3, dwarf 3) was expected"
    );
}

#[test]
fn a_rewound_march_gives_the_game_that_a_new_one_does() {
    for (seed, setup) in
        (0..40).map(|seed| (seed, plain(4, 6, 1000))).chain([(0, plain(100, 9, 9000))])
    {
        let (mut land, mut record) = (Land::new(&setup), Itinerary::default());
        let mut march = March::new(
            &setup,
            3,
            PlainBoard::default(),
            None,
            &mut land,
            &mut record,
            SeededChance::new(seed),
        )
        .unwrap();
        super::play(
            setup.rules,
            &mut [1, 2, 3].map(|price| priced(price, 1)),
            &mut march,
            &mut Vec::new(),
        );
        assert_eq!(march.rewind(), setup.terrain.size == 4, "only the long record is dropped");
        if march.rewind() {
            let armies = || [3, 1, 2].map(|price| priced(price, 1));
            let mut events = Vec::new();
            let outcome = super::play(setup.rules, &mut armies(), &mut march, &mut events);
            assert_eq!((outcome, events), play(&setup, &mut armies(), SeededChance::new(seed)));
        }
    }
}

#[test]
fn a_survey_gives_any_armies_the_game_that_a_march_does() {
    let survey = |setup: &Setup, seats, seed| {
        let (mut land, mut record) = (Land::new(setup), Itinerary::default());
        let (board, chance) = (PlainBoard::default(), SeededChance::new(seed));
        let march = March::new(setup, seats, board, None, &mut land, &mut record, chance);
        Survey::of(&mut march.unwrap(), setup.rules, seats)
    };
    for seed in 0..300 {
        let mut setup = plain(2 + seed as u32 % 5, seed as i64 % 7 - 1, 1 + seed * seed % 200);
        setup.rules.garrison = seed as u32 % 4 * 10;
        setup.rules.skirmishes = 1 + seed as u32 % 3;
        let seats = 2 + seed as usize % 2;
        let armies = || Vec::from_iter((0..seats as u64).map(|seat| priced((seat + seed) % 3, 1)));
        let survey = survey(&setup, seats, seed).unwrap();
        let followed =
            super::play(setup.rules, &mut armies(), &mut survey.route(setup.rules), &mut vec![]);
        let (marched, _) = play(&setup, &mut armies(), SeededChance::new(seed));
        assert_eq!(followed, Outcome { board_count: 0, ..marched }, "seed {seed}");
    }
    assert!(survey(&plain(4, 128, 10), 2, 0).is_none(), "an effect must fit in a byte");
    assert!(survey(&plain(100, 9, 9000), 2, 0).is_none(), "it is too long");
}
