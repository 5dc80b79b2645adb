test_plugins::bot_that_allocates!(|even| even.iter().map(|units| units + 1).collect());
