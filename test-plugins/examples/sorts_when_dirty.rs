//! Lazy but O(n): a removal that follows an insertion sorts everything again.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Queue {
    items: CountingList<Strength>,
    is_dirty: bool,
}

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self { items: CountingList::new(meter), is_dirty: false }
    }
    fn insert(&mut self, strength: Strength) {
        self.items.push(strength);
        self.is_dirty = true;
    }
    fn remove_max(&mut self) -> Option<Strength> {
        if std::mem::take(&mut self.is_dirty) {
            let mut all: Vec<_> =
                (0..self.items.len()).map(|index| *self.items.get(index)).collect();
            all.sort();
            all.into_iter().enumerate().for_each(|(index, item)| self.items.set(index, item));
        }
        self.items.pop()
    }
    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

army_api::export! { army: QueueArmy<Queue> }
