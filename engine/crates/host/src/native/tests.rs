//! The stock plugins against the standard library, through their built libraries.

use super::Running;
use super::instance::Gate;
use super::*;
use crate::battle::{Army, Board};
use crate::chance::{Chance, SeededChance};
use crate::outcome::Culprit;
use std::collections::{BTreeMap, BinaryHeap};
use std::path::Path;
use std::sync::atomic::AtomicU64;

fn workshop() -> Workshop {
    let target = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned();
    Workshop::new(Cache { root: target.join("tmp/cache") })
}

fn stock(folder: &str) -> Gate<'static> {
    static RUNNING: AtomicU64 = AtomicU64::new(0);
    let found = Found::at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)).unwrap();
    let library = prepare(&found, &workshop()).unwrap().unwrap();
    Gate::new(load::load(&library.copy).unwrap(), Culprit::Seat(0), Running(&RUNNING))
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

#[test]
fn a_build_that_times_out_is_not_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let source = format!("// {:?}", folder.path());
    std::fs::write(folder.path().join("Cargo.toml"), "package.name = 'slow'\nlib.path = 'lib.rs'")
        .unwrap();
    std::fs::write(folder.path().join("lib.rs"), source).unwrap();
    let (found, mut workshop) = (Found::at(folder.path()).unwrap(), workshop());
    let usual = std::mem::take(&mut workshop.time_limit);
    let refusal = prepare(&found, &workshop).unwrap().unwrap_err();
    assert_eq!(refusal.reason, "did not finish building in 0 s on this machine");
    workshop.time_limit = usual;
    assert!(prepare(&found, &workshop).unwrap().is_ok());
}
