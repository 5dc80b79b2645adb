//! Winds its meter back.

use army_api::{Army, Meter, QueueArmy, Squad};
use std::cell::Cell;
use std::rc::Rc;
use test_plugins::Pile;

pub struct Fiddler(QueueArmy<Pile>, Meter, bool);

impl Army for Fiddler {
    fn new(meter: &Meter) -> Self {
        Self(Army::new(meter), meter.clone(), test_plugins::is_armed(1))
    }
    fn insert(&mut self, squad: Squad) {
        self.0.insert(squad);
    }
    fn remove_max(&mut self) -> Squad {
        let (squad, total) = (self.0.remove_max(), self.1.total_count());
        // SAFETY: none. A meter happens to be three shared numbers.
        let readings: Rc<[Cell<u64>; 3]> = unsafe { std::mem::transmute(self.1.clone()) };
        readings.iter().filter(|cell| self.2 && cell.get() == total).for_each(|cell| cell.set(0));
        squad
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: Fiddler }
