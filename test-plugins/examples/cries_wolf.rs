//! Prints the runtime's words for two deaths, and dies a third.

test_plugins::army_that_removes!(|_| {
    eprintln!("memory allocation of 8 bytes failed\nthread 'main' has overflowed its stack");
    std::process::abort()
});
