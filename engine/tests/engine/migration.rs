//! A store that release 1.0.0 made opens, resumes, reports and merges.

use crate::lab::Lab;
use crate::pinned::pinned;
use rusqlite::Connection;
use serde_json::json;
use std::fs;

fn sql(lab: &Lab, folder: &str) -> Connection {
    Connection::open(lab.path(folder).join("store.sqlite")).unwrap()
}

fn bytes(lab: &Lab, folder: &str) -> Vec<u8> {
    fs::read(lab.path(folder).join("store.sqlite")).unwrap()
}

/// Puts the pinned store in `folder`, as if it had been played with this build's libraries.
fn copy_released(lab: &Lab, folder: &str) {
    lab.write(
        &format!("{folder}/store.sqlite"),
        fs::read(pinned("1.0.0/tournament/store.sqlite")).unwrap(),
    );
    lab.json("tournament --seed 1 --games 450 --out fresh");
    let store = sql(lab, folder);
    store.execute("ATTACH ? AS fresh", [lab.path("fresh/store.sqlite").to_str()]).unwrap();
    let adopt = "UPDATE main.entrants SET hash = ours.hash FROM fresh.entrants ours WHERE ours.name = main.entrants.name";
    assert_eq!(store.execute(adopt, []).unwrap(), 3);
}

#[test]
fn it_is_untouched_until_it_is_resumed_and_then_plays_only_what_it_lacks() {
    let lab = Lab::stock_and(&[]);
    copy_released(&lab, "old");
    let before = bytes(&lab, "old");
    let old = lab.json("report old");
    assert_eq!(old["games"], 120);
    assert_eq!(old["standings"][0].get("mean_insert"), Some(&json!(null)));
    lab.json("merge old --out merged");
    assert!(bytes(&lab, "old") == before);
    lab.run("tournament --seed 2 --out old").status(1).complains("another seed");

    let resumed = lab.json("tournament --games 450 --out old");
    assert_eq!(resumed["games_played_now"], 3 * (450 - 12));
    assert_eq!(resumed["standings"], lab.json("report fresh")["standings"]);
}

#[test]
fn its_shards_resume_and_merge() {
    let lab = Lab::stock_and(&[]);
    for shard in 0..2 {
        copy_released(&lab, &format!("s{shard}"));
        let share = format!("UPDATE terms SET shard_index = {shard}, shard_count = 2");
        sql(&lab, &format!("s{shard}")).execute(&share, []).unwrap();
    }
    assert_eq!(
        lab.json("merge s0 s1 --out merged")["standings"],
        lab.json("report s0")["standings"]
    );
    for shard in 0..2 {
        lab.json(&format!("tournament --seed 1 --games 450 --shard {shard}/2 --out s{shard}"));
    }
    assert_eq!(
        lab.json("merge s0 s1 --out merged")["standings"],
        lab.json("report fresh")["standings"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_kill_just_after_the_migration_loses_nothing() {
    let lab = Lab::stock_and(&[]);
    copy_released(&lab, "old");
    let before = lab.json("report old");
    // A report that is a pipe holds the engine up with the store migrated, and nothing else done.
    lab.shell("rm old/report.html old/faults.csv; mkfifo old/report.html").status(0);
    let mut engine = crate::signals::start(&lab, "tournament --games 450 --out old");
    crate::signals::wait_until(|| lab.path("old/faults.csv").exists());

    engine.kill().unwrap();
    engine.wait().unwrap();

    fs::remove_file(lab.path("old/report.html")).unwrap();
    assert_eq!(lab.json("report old"), before);
    assert_eq!(lab.json("tournament --games 450 --out old")["games_played_now"], 3 * (450 - 12));
}

#[test]
fn a_resume_cuts_blocks_as_the_store_says() {
    let lab = Lab::stock_and(&[]);
    lab.json("tournament --seed 1 --games 2 --out out");
    sql(&lab, "out").execute("UPDATE terms SET block_length = 4", []).unwrap();
    assert_eq!(lab.json("tournament --games 12 --out out")["finished"], json!(true));
    let starts = "SELECT group_concat(DISTINCT start ORDER BY start) FROM blocks";
    assert_eq!(sql(&lab, "out").query_row(starts, [], |row| row.get(0)), Ok("0,4,8".to_owned()));
}
