//! Uses every role, and all that army-api 1.1.0 added.

use army_api::*;

pub struct Pile(CountingList<Strength>);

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

pub struct Diary(CountingList<(String, i64)>);

impl Map for Diary {
    fn new(meter: &Meter) -> Self {
        Self(CountingList::new(meter))
    }
    fn get(&mut self, key: &str) -> Option<i64> {
        let latest = (0..self.0.len()).rfind(|&index| self.0.get(index).0 == key)?;
        Some(self.0.get(latest).1)
    }
    fn put(&mut self, key: &str, value: i64) {
        self.0.push((key.to_owned(), value));
    }
}

/// Where it puts its units depends on every one of the rules.
pub struct Reader(BlottoRules, Dice);

impl BlottoBot for Reader {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        Self(rules.clone(), Dice::new(seed))
    }
    fn allocate(&mut self) -> Vec<u32> {
        let Self(rules, dice) = self;
        let reach = rules.streak.map_or(rules.values.len(), |streak| streak as usize);
        let mut allocation = vec![0; rules.values.len()];
        let mut left = rules.units;
        while left > 0 {
            let place = dice.below(reach);
            let extra = u32::from(!rules.splits_ties) + 2 * u32::from(rules.rule.is_some());
            let stake = left.min(rules.margins[place] + extra);
            allocation[place] += stake;
            left -= stake;
        }
        allocation
    }
}

pub struct Lands;

impl Effects for Lands {
    fn functions() -> Vec<(&'static str, EffectFn)> {
        vec![("grove", grove), ("ash", ash)]
    }
}

fn grove(visit: &Visit, dice: &mut Dice) -> Effect {
    let elf = 1 + dice.below(visit.max_strength as usize) as Strength;
    let becomes = if visit.visits == 0 { Becomes::Same } else { Becomes::Effect("ash") };
    Effect { recruits: vec![Squad { man: 0, elf, dwarf: 1 }], starves: 0, becomes }
}

fn ash(visit: &Visit, _dice: &mut Dice) -> Effect {
    Effect { starves: visit.turn as u32 % 2, becomes: Becomes::Value(1), ..Effect::default() }
}

/// A battlefield is shared in proportion to the units on it.
pub struct Lottery;

impl Rule for Lottery {
    fn points(values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
        let share = |ours: &[u32], theirs: &[u32]| {
            let parts = values.iter().zip(ours).zip(theirs);
            parts.map(|((&value, &a), &b)| f64::from(value * a) / f64::from((a + b).max(1))).sum()
        };
        [share(first, second), share(second, first)]
    }
}

export! { army: QueueArmy<Pile>, board: MapBoard<Diary>, bot: Reader, effects: Lands, rule: Lottery }
