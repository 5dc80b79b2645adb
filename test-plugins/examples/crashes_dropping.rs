impl Drop for Queue {
    fn drop(&mut self) {
        if self.1 {
            std::process::abort();
        }
    }
}

test_plugins::army_that_removes!(|best| best);
