test_plugins::army_that_removes!(|_| std::process::exit(0));
