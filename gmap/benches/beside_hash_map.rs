//! Times `GMap` and the standard `HashMap` in one run, with the same hasher and keys.

use gmap::GMap;
use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

const KEYS: u64 = 1_000_000;
const PHASES: [&str; 4] = ["insert", "get, present", "get, absent", "remove"];

/// Nanoseconds a key.
fn time<T>(mut operation: impl FnMut(u64) -> T) -> f64 {
    let start = Instant::now();
    (0..KEYS).for_each(|key| drop(black_box(operation(key))));
    start.elapsed().as_nanos() as f64 / KEYS as f64
}

/// Keys are visited in another order than they were added.
macro_rules! phases {
    ($map:ty) => {{
        let mut map = <$map>::new();
        [
            time(|key| map.insert(key, key)),
            time(|key| map.get(&(key * 7919 % KEYS)).copied()),
            time(|key| map.get(&(key + KEYS)).copied()),
            time(|key| map.remove(&(key * 7919 % KEYS))),
        ]
    }};
}

fn main() {
    // The best of five times for each phase. The maps take turns, so they meet the same machine.
    let turns = [(); 5].map(|()| [phases!(GMap<u64, u64>), phases!(HashMap<u64, u64>)]);
    let best = |map: usize, phase: usize| {
        turns.iter().map(|turn| turn[map][phase]).fold(f64::MAX, f64::min)
    };
    for (phase, name) in PHASES.iter().enumerate() {
        let (ours, standard) = (best(0, phase), best(1, phase));
        println!(
            "  {name:<14} gmap {ours:5.1} ns, HashMap {standard:5.1} ns: {:.2}x its speed",
            standard / ours
        );
    }
}
