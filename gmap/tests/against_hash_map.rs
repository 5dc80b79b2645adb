use gmap::GMap;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Gives only `DISTINCT` different hashes.
#[derive(Default)]
struct Weak<const DISTINCT: u64>(u64);

impl<const DISTINCT: u64> Hasher for Weak<DISTINCT> {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.wrapping_mul(31) ^ u64::from(byte));
    }

    fn finish(&self) -> u64 {
        self.0 % DISTINCT
    }
}

fn agrees_with_hash_map<const DISTINCT: u64>(keys: u32) {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(keys.into());
    let mut map = GMap::<String, u32, BuildHasherDefault<Weak<DISTINCT>>>::default();
    let mut model = HashMap::new();
    for step in 0..40_000 {
        let key = chance.random_range(0..keys).to_string();
        // It fills for a while, then drains.
        match chance.random_range(0..10) + step / 5000 % 2 * 4 {
            0..5 => assert_eq!(map.insert(key.clone(), step), model.insert(key, step)),
            5 => assert_eq!(
                map.get_mut(&*key).map(std::mem::take),
                model.get_mut(&key).map(std::mem::take)
            ),
            6 => assert_eq!(
                (map.get(&*key), map.contains_key(&*key)),
                (model.get(&key), model.contains_key(&key))
            ),
            _ => assert_eq!(map.remove(&*key), model.remove(&key)),
        }
        assert_eq!(
            (map.len(), map.keys().len(), map.is_empty()),
            (model.len(), model.len(), model.is_empty())
        );
        let some = [step % keys, step % 7].map(|key| key.to_string());
        assert_eq!(map.get_many(some.each_ref()), some.each_ref().map(|key| model.get(key)));
        if step % 1000 == 0 {
            assert_eq!(
                map.iter().map(|(key, &value)| (key.clone(), value)).collect::<HashMap<_, _>>(),
                model
            );
        }
    }
}

#[test]
fn with_a_good_hash() {
    [3, 100, 5000].into_iter().for_each(agrees_with_hash_map::<{ u64::MAX }>);
}

#[test]
fn with_a_hash_that_often_collides() {
    [4, 9, 300].into_iter().for_each(agrees_with_hash_map::<7>);
}

#[test]
fn with_a_constant_hash() {
    agrees_with_hash_map::<1>(200);
}
