//! The stock plugins against the standard library, through their built libraries.

use super::instance::Gate;
use super::load::load;
use crate::protocol::Running;
use games::battle::{Army, Board};
use games::chance::{Chance, SeededChance};
use games::outcome::Culprit;
use std::collections::{BTreeMap, BinaryHeap};
use std::process::Command;
use std::sync::atomic::AtomicU64;

fn stock(folder: &str) -> Gate<'static> {
    static RUNNING: AtomicU64 = AtomicU64::new(0);
    let mut cargo = Command::new(env!("CARGO"));
    assert!(
        cargo
            .args(["build", "--quiet", "--workspace", "--lib", "--examples"])
            .status()
            .unwrap()
            .success()
    );
    let file = libloading::library_filename(folder.split_once('/').unwrap().1.replace('-', "_"));
    let library = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join(file);
    Gate::new(load(&library).unwrap(), Culprit::Seat(0), Running(&RUNNING))
}

#[test]
fn each_stock_army_agrees_with_binary_heaps() {
    for folder in ["armies/red-heap", "armies/blue-sorted", "armies/green-leftist"] {
        for (seed, strongest) in [(1, 1), (2, 5), (3, 1000)] {
            let (mut army, mut chance) =
                (stock(folder).army(strongest).unwrap(), SeededChance::new(seed));
            let mut heaps: [BinaryHeap<u32>; 3] = Default::default();
            for step in 0..6000 {
                // It grows for a while, then shrinks past empty.
                if chance.below(10) < [7, 2][step / 1000 % 2] {
                    let squad = [(); 3].map(|()| chance.below(strongest + 1));
                    army.insert(squad).unwrap();
                    for (heap, strength) in
                        heaps.iter_mut().zip(squad).filter(|(_, strength)| *strength > 0)
                    {
                        heap.push(strength);
                    }
                } else {
                    let best = heaps.each_mut().map(|heap| heap.pop().unwrap_or(0));
                    assert_eq!(army.remove_max().unwrap().value, best, "{folder}, step {step}");
                }
                assert_eq!(army.is_empty().unwrap().value, heaps.iter().all(BinaryHeap::is_empty));
            }
            army.release().unwrap();
        }
    }
}

#[test]
fn each_stock_board_agrees_with_a_btree_map() {
    for folder in ["boards/european-hash", "boards/nordic-sorted", "boards/alpine-tree"] {
        for (seed, keys) in [(1, 3), (2, 50), (3, 5000)] {
            let (mut board, mut chance) =
                (stock(folder).board(1).unwrap(), SeededChance::new(seed));
            let mut model = BTreeMap::new();
            for step in 0..10_000 {
                let key = "é".repeat(chance.below(2) as usize) + &chance.below(keys).to_string();
                if chance.below(2) == 0 {
                    board.map_put(&key, step).unwrap();
                    model.insert(key, step);
                } else {
                    assert_eq!(
                        board.map_get(&key).unwrap().value,
                        model.get(&key).copied(),
                        "{folder}, step {step}"
                    );
                }
            }
            board.release().unwrap();
        }
    }
}
