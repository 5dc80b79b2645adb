//! Honest, but its costs follow a global, so its results would show a change in how games are
//! shared between workers.

use army_api::{Meter, PriorityQueue, QueueArmy, Strength};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use test_plugins::Pile;

static REMOVALS: AtomicUsize = AtomicUsize::new(0);

pub struct Queue(Pile);

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self(Pile::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        self.0.insert(strength);
        for _ in 0..REMOVALS.load(Relaxed) % 7 {
            self.0.0.get(0);
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        REMOVALS.fetch_add(1, Relaxed);
        self.0.remove_max()
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: QueueArmy<Queue> }
