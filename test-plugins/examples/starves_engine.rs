//! Takes all the memory without failing, in blocks so small that its account shows far less.

test_plugins::army_that_removes!(|best| {
    // The larger sizes use up what the allocator keeps aside for each.
    for bytes in (8..2048).step_by(8) {
        let mut block = Vec::<u8>::new();
        while block.try_reserve_exact(bytes).is_ok() {
            std::mem::forget(std::hint::black_box(std::mem::take(&mut block)));
        }
    }
    best
});
