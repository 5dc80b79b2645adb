test_plugins::army_that_removes!(|_| panic!("out of <b>cheese</b></script>\x1b[2J"));
