test_plugins::army_that_removes!(|_| loop {
    std::mem::forget(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
});
