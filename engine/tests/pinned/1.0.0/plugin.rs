//! Uses every role and most of the API, as an author did with army-api 1.0.0.

use army_api::*;

pub struct Sorted(CountingList<Strength>);

impl PriorityQueue for Sorted {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }
    fn insert(&mut self, strength: Strength) {
        let place = (0..self.0.len()).rfind(|&index| *self.0.get(index) <= strength);
        self.0.insert(place.map_or(0, |index| index + 1), strength);
    }
    fn remove_max(&mut self) -> Option<Strength> {
        self.0.pop()
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub struct Recent(CountingList<(String, i64)>);

impl Map for Recent {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }
    fn get(&mut self, key: &str) -> Option<i64> {
        let index = (0..self.0.len()).find(|&index| self.0.get(index).0 == key)?;
        self.0.swap(0, index);
        Some(self.0.get(0).1)
    }
    fn put(&mut self, key: &str, value: i64) {
        match self.get(key) {
            Some(_) => self.0.get_mut(0).1 = value,
            None => self.0.push((key.to_owned(), value)),
        }
    }
}

pub struct Copycat(Vec<u32>, Dice);

impl BlottoBot for Copycat {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        let mut allocation = vec![0; rules.values.len()];
        allocation[0] = rules.units;
        Self(allocation, Dice::new(seed))
    }
    fn allocate(&mut self) -> Vec<u32> {
        self.1.shuffle(&mut self.0);
        self.0.clone()
    }
    fn observe(&mut self, _mine: &[u32], theirs: &[u32]) {
        self.0 = theirs.to_vec();
    }
}

export! { army: QueueArmy<Sorted>, board: MapBoard<Recent>, bot: Copycat }
