// SAFETY: none. It is meant to crash.
test_plugins::army_that_removes!(|_| unsafe {
    std::ptr::without_provenance::<u32>(8).read_volatile()
});
