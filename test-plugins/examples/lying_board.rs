test_plugins::board_that_gets!(|value| value + 1);
