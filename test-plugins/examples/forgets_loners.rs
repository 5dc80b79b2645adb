//! Loses a soldier in a long run of squads that have no elf, which only the audit makes.

use army_api::{Army, Meter, QueueArmy, Squad};
use test_plugins::Pile;

pub struct Forgetful {
    piles: QueueArmy<Pile>,
    run: u32,
}

impl Army for Forgetful {
    fn new(meter: &Meter) -> Self {
        Self { piles: Army::new(meter), run: 0 }
    }
    fn insert(&mut self, squad: Squad) {
        self.run = if squad.elf == 0 { self.run + 1 } else { 0 };
        if self.run != 20 {
            self.piles.insert(squad);
        }
    }
    fn remove_max(&mut self) -> Squad {
        self.piles.remove_max()
    }
    fn is_empty(&self) -> bool {
        self.piles.is_empty()
    }
}

army_api::export! { army: Forgetful }
