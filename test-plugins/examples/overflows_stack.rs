use std::hint::black_box;

fn descend(depth: u32) -> u32 {
    if black_box(true) { black_box(descend(black_box([depth; 64])[0])) + 1 } else { depth }
}

test_plugins::army_that_removes!(descend);
