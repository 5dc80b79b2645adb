test_plugins::bot_that_allocates!(|even| even);
