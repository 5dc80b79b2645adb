test_plugins::army_that_removes!(|best| best + 1);
