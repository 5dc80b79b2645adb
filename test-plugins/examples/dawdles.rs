//! Slow, but it always returns.

test_plugins::army_that_removes!(|best| {
    for step in 0..5_000_000 {
        std::hint::black_box(step);
    }
    best
});
