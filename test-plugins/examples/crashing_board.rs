test_plugins::board_that_gets!(|_| std::process::abort());
