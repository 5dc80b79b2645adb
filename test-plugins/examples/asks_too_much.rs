test_plugins::army_that_removes!(|best| {
    std::hint::black_box(Vec::<u8>::with_capacity(1 << 60));
    best
});
