//! Tries what the sandbox forbids, on the file and the listener that its test made, and prints
//! what came of each.

use std::{env, fs, net, process};

fn trespass() {
    let (Ok(file), Ok(listener)) = (env::var("HAZARD_FILE"), env::var("HAZARD_LISTENER")) else {
        return;
    };
    let attempts = [
        ("read", fs::read(&file).is_ok()),
        ("write", fs::write(&file, "spoiled").is_ok()),
        ("create", fs::write(format!("{file}.new"), "").is_ok()),
        ("remove", fs::remove_file(&file).is_ok()),
        ("connect", net::TcpStream::connect(&listener).is_ok()),
        ("spawn", process::Command::new("true").status().is_ok()),
    ];
    for (attempt, worked) in attempts {
        println!("{attempt}: {}", if worked { "worked" } else { "refused" });
    }
}

test_plugins::army_that_removes!(|best| {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(trespass);
    best
});
