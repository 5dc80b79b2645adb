test_plugins::army_that_removes!(|_| loop {
    std::hint::spin_loop();
});
