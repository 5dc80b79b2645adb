//! `--shard` and `engine merge`.

use crate::lab::Lab;
use std::fs;

const PLAY: &str = "tournament --games 250";

fn sharded() -> Lab {
    let lab = Lab::stock_and(&["moody", "aborts", "hides-in-heap"]).env("HAZARD_SPARES", 150);
    for shard in 0..3 {
        lab.json(&format!("{PLAY} --seed 1 --shard {shard}/3 --out s{shard}"));
    }
    lab
}

#[test]
fn shards_merge_in_any_order_into_a_single_runs_standings_and_are_left_untouched() {
    let lab = sharded();
    lab.json(&format!("{PLAY} --seed 1 --out whole"));
    let stores =
        || [0, 1, 2].map(|shard| fs::read(lab.path(&format!("s{shard}/store.sqlite"))).unwrap());
    let before = stores();
    for _ in 0..2 {
        assert_eq!(lab.json("merge s2 s0 s2 s1 --out merged")["games"], 2500);
        for file in ["standings.json", "standings.csv", "pairings.csv"] {
            assert_eq!(lab.read(&format!("merged/{file}")), lab.read(&format!("whole/{file}")));
        }
    }
    assert!(stores() == before);
    assert_eq!(lab.json(&format!("{PLAY} --out merged"))["games_played_now"], 0);
    assert_eq!(lab.json(&format!("{PLAY} --seed 1 --shard 1/3 --out s1"))["games_played_now"], 0);

    // A late entrant moves the shares, and the shards still add up.
    lab.install("red-heap", "late");
    for shard in 0..3 {
        lab.json(&format!("{PLAY} --seed 1 --shard {shard}/3 --out s{shard}"));
    }
    assert_eq!(
        lab.json("merge s0 s1 s2 --out merged")["standings"],
        lab.json(&format!("{PLAY} --out whole"))["standings"]
    );
}

#[test]
fn shards_that_do_not_make_one_tournament_are_refused() {
    let lab = sharded();
    let refusal = |shards: &str| lab.run(&format!("merge {shards} --out merged")).status(1);
    refusal("s0 s2").complains("missing shard 1/3");
    lab.run("merge s0 s1 s2 --out s1").status(1).complains("is one of the shards");
    lab.run(&format!("{PLAY} --shard 0/3")).status(2).complains("--shard needs a seed");
    lab.run(&format!("{PLAY} --seed 1 --shard 3/3")).status(2);
    lab.run(&format!("{PLAY} --seed 1 --shard 0/3 --out s1"))
        .status(1)
        .complains("another --shard");

    lab.write("four.toml", "rules.neighbours = 4");
    for (number, (options, cause)) in [
        ("--seed 2", "another seed: 2, not 1"),
        ("four.toml --seed 1", "other rules"),
        ("--seed 1 --timeout 20", "another --timeout"),
    ]
    .iter()
    .enumerate()
    {
        lab.json(&format!("{PLAY} {options} --shard 1/3 --out other{number}"));
        refusal(&format!("s0 other{number} s2")).complains(cause);
    }
    rusqlite::Connection::open(lab.path("s2/store.sqlite"))
        .unwrap()
        .execute("DELETE FROM blocks WHERE start = 200", [])
        .unwrap();
    refusal("s0 s1 s2").complains("shard 2/3 in s2 is unfinished");
    lab.install("red-heap", "moody");
    lab.json(&format!("{PLAY} --seed 1 --shard 1/3 --out s1"));
    refusal("s0 s1").complains("other libraries: moody");
    assert!(!lab.path("merged").exists());
}

#[test]
fn a_merge_of_fewer_games_and_entrants_keeps_what_the_folder_had_and_says_so() {
    let lab = Lab::stock_and(&[]);
    let whole = lab.json("tournament --seed 1 --out whole");
    lab.write("two.toml", "armies = ['red-heap', 'blue-sorted']");
    for shard in 0..2 {
        lab.json(&format!(
            "tournament two.toml --seed 1 --games 20 --shard {shard}/2 --out s{shard}"
        ));
    }
    let merged = lab.run("merge s0 s1 --out whole --json").status(0);
    assert_eq!(merged.json()["games"], 20);
    merged.complains("had --games 200").complains("leave out 1 entrant");
    let resumed = lab.json("tournament --out whole");
    assert_eq!(resumed["games_played_now"], 0);
    assert_eq!(resumed["standings"], whole["standings"]);
}
