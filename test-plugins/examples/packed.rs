//! Keeps every soldier in one element of one list, which one `get` reads.

use army_api::{Army, CountingList, Meter, Squad, Strength};
use std::cell::RefCell;

pub struct Packed(CountingList<RefCell<[[u32; 1001]; 3]>>);

impl Army for Packed {
    fn new(meter: &Meter) -> Self {
        let mut list = CountingList::new(meter);
        list.push(RefCell::new([[0; 1001]; 3]));
        Self(list)
    }
    fn insert(&mut self, squad: Squad) {
        let mut kinds = self.0.get(0).borrow_mut();
        for (counts, strength) in kinds.iter_mut().zip([squad.man, squad.elf, squad.dwarf]) {
            counts[strength as usize] += u32::from(strength > 0);
        }
    }
    fn remove_max(&mut self) -> Squad {
        let [man, elf, dwarf] = self.0.get(0).borrow_mut().each_mut().map(|counts| {
            let best = counts.iter().rposition(|&count| count > 0);
            best.inspect(|&best| counts[best] -= 1).unwrap_or(0) as Strength
        });
        Squad { man, elf, dwarf }
    }
    fn is_empty(&self) -> bool {
        *self.0.get(0).borrow() == [[0; 1001]; 3]
    }
}

army_api::export! { army: Packed }
