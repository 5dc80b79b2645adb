//! Takes all the memory without failing, so that the allocation that fails is somebody else's.

use army_api::{Army, Meter, QueueArmy, Squad};
use test_plugins::Pile;

pub struct Hoarder(QueueArmy<Pile>, bool);

impl Army for Hoarder {
    fn new(meter: &Meter) -> Self {
        Self(Army::new(meter), test_plugins::is_armed(1))
    }
    fn insert(&mut self, squad: Squad) {
        self.0.insert(squad);
    }
    fn remove_max(&mut self) -> Squad {
        self.0.remove_max()
    }
    fn is_empty(&self) -> bool {
        for bytes in (3..28).rev().map(|power| 1 << power).filter(|_| self.1) {
            let mut block = Vec::<u8>::new();
            while block.try_reserve_exact(bytes).is_ok() {
                std::mem::forget(std::hint::black_box(std::mem::take(&mut block)));
            }
        }
        self.0.is_empty()
    }
}

army_api::export! { army: Hoarder }
