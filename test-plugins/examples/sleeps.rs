test_plugins::army_that_removes!(|best| {
    std::thread::sleep(std::time::Duration::from_secs(3600));
    best
});
