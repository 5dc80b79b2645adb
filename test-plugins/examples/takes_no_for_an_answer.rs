//! Is refused memory, and plays on.

test_plugins::army_that_removes!(|best| {
    let mut block = Vec::<u8>::new();
    assert!(std::hint::black_box(&mut block).try_reserve_exact(1 << 60).is_err());
    std::hint::black_box(block);
    best
});
