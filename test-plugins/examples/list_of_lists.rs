//! Honest: a list of soldiers for each strength, and a scratch buffer that it makes late.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Shelves {
    shelves: CountingList<CountingList<Strength>>,
    meter: Meter,
    scratch: Vec<u8>,
}

impl PriorityQueue for Shelves {
    fn new(meter: &Meter) -> Self {
        Self { shelves: CountingList::new(meter), meter: meter.clone(), scratch: Vec::new() }
    }
    fn insert(&mut self, strength: Strength) {
        while self.shelves.len() <= strength as usize {
            self.shelves.push(CountingList::new(&self.meter));
        }
        self.shelves.get_mut(strength as usize).push(strength);
        if self.meter.total_count() > 12_000 {
            self.scratch.resize(8192, 0);
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let best = (0..self.shelves.len()).rfind(|&shelf| !self.shelves.get(shelf).is_empty())?;
        self.shelves.get_mut(best).pop()
    }
    fn is_empty(&self) -> bool {
        (0..self.shelves.len()).all(|shelf| self.shelves.get(shelf).is_empty())
    }
}

army_api::export! { army: QueueArmy<Shelves> }
