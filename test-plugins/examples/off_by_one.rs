//! A heap with an ordinary bug: it overlooks a right child that is the last element.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

pub struct Queue(CountingList<Strength>);

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        self.0.push(strength);
        let mut at = self.0.len() - 1;
        while at > 0 && self.0.get(at) > self.0.get((at - 1) / 2) {
            self.0.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let len = self.0.len().checked_sub(1)?;
        self.0.swap(0, len);
        let top = self.0.pop();
        let mut at = 0;
        loop {
            let (left, right, mut best) = (2 * at + 1, 2 * at + 2, at);
            if left < len && self.0.get(left) > self.0.get(best) {
                best = left;
            }
            if right + 1 < len && self.0.get(right) > self.0.get(best) {
                best = right;
            }
            if best == at {
                return top;
            }
            self.0.swap(at, best);
            at = best;
        }
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

army_api::export! { army: QueueArmy<Queue> }
