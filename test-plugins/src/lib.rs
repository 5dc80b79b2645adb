//! What the plugins in `examples/` share. Each of those is a library with one flaw.

use army_api::{CountingList, Meter, PriorityQueue, Strength};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An honest, unsorted list.
pub struct Pile(pub CountingList<Strength>);

impl PriorityQueue for Pile {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }

    fn insert(&mut self, strength: Strength) {
        self.0.push(strength);
    }

    fn remove_max(&mut self) -> Option<Strength> {
        let best = (0..self.0.len()).max_by_key(|&index| *self.0.get(index))?;
        Some(self.0.remove(best))
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Whether the instance now being made should misbehave. `HAZARD_SPARES` spares that many in each
/// process, which gets a plugin through a tournament's qualifier.
pub fn is_armed(parts_an_instance: usize) -> bool {
    static PARTS: AtomicUsize = AtomicUsize::new(0);
    let spared = std::env::var("HAZARD_SPARES").map_or(0, |number| number.parse().unwrap());
    PARTS.fetch_add(1, Relaxed) / parts_an_instance >= spared
}

/// Exports an army that passes each soldier that it removes through the closure.
#[macro_export]
macro_rules! army_that_removes {
    ($hazard:expr) => {
        pub struct Queue($crate::Pile, bool);

        impl army_api::PriorityQueue for Queue {
            fn new(meter: &army_api::Meter) -> Self {
                Self(army_api::PriorityQueue::new(meter), $crate::is_armed(3))
            }

            fn insert(&mut self, strength: u32) {
                self.0.insert(strength);
            }

            fn remove_max(&mut self) -> Option<u32> {
                let hazard: fn(u32) -> u32 = $hazard;
                self.0.remove_max().map(|best| if self.1 { hazard(best) } else { best })
            }

            fn is_empty(&self) -> bool {
                self.0.is_empty()
            }
        }

        army_api::export! { army: army_api::QueueArmy<Queue> }
    };
}

/// Exports an army of `Pile`s that chooses its own meter, and its own answer to `is_empty`.
#[macro_export]
macro_rules! army_of_piles {
    (new: $meter:expr, is_empty: $is_empty:expr) => {
        pub struct Piles(army_api::QueueArmy<$crate::Pile>);

        impl army_api::Army for Piles {
            fn new(meter: &army_api::Meter) -> Self {
                let choose: fn(&army_api::Meter) -> army_api::Meter = $meter;
                Self(army_api::Army::new(&choose(meter)))
            }

            fn insert(&mut self, squad: army_api::Squad) {
                self.0.insert(squad);
            }

            fn remove_max(&mut self) -> army_api::Squad {
                self.0.remove_max()
            }

            fn is_empty(&self) -> bool {
                let answer: fn(bool) -> bool = $is_empty;
                answer(self.0.is_empty())
            }
        }

        army_api::export! { army: Piles }
    };
}

/// Exports a board that passes each value that it gets through the closure.
#[macro_export]
macro_rules! board_that_gets {
    ($hazard:expr) => {
        pub struct Table(std::collections::HashMap<String, i64>, bool);

        impl army_api::Map for Table {
            fn new(_: &army_api::Meter) -> Self {
                Self(Default::default(), $crate::is_armed(1))
            }

            fn get(&mut self, key: &str) -> Option<i64> {
                let hazard: fn(i64) -> i64 = $hazard;
                self.0.get(key).map(|&value| if self.1 { hazard(value) } else { value })
            }

            fn put(&mut self, key: &str, value: i64) {
                self.0.insert(key.to_owned(), value);
            }
        }

        army_api::export! { board: army_api::MapBoard<Table> }
    };
}

/// Exports a bot that passes an even spread of its units through the closure.
#[macro_export]
macro_rules! bot_that_allocates {
    ($hazard:expr) => {
        pub struct Bot(Vec<u32>, bool);

        impl army_api::BlottoBot for Bot {
            fn new(rules: &army_api::BlottoRules, _: u64) -> Self {
                let fields = rules.values.len() as u32;
                let even = (0..fields).map(|field| (rules.units + field) / fields);
                Self(even.collect(), $crate::is_armed(1))
            }

            fn allocate(&mut self) -> Vec<u32> {
                let hazard: fn(Vec<u32>) -> Vec<u32> = $hazard;
                if self.1 { hazard(self.0.clone()) } else { self.0.clone() }
            }
        }

        army_api::export! { bot: Bot }
    };
}
