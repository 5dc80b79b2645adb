test_plugins::bot_that_allocates!(|even| vec![even.iter().sum()]);
