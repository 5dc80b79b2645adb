test_plugins::army_that_removes!(|best| {
    println!("{{\"victor\": {best}}} \x1b[2J{:2000}", "");
    eprintln!("removing {best}");
    best
});
