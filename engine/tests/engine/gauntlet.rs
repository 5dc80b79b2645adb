//! `tournament --against`.

use crate::lab::{Lab, assert_has, column, file_name, library};
use serde_json::{Value, json};
use std::fs;

const PLAY: &str = "tournament --seed 1 --games 250 --against red-heap --against blue-sorted";

fn enter(lab: &Lab, plugin: &str, name: &str) {
    lab.write(&format!("class/{}", file_name(name)), fs::read(library(plugin)).unwrap());
}

fn row(result: &Value, name: &str) -> Value {
    result["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap().clone()
}

#[test]
fn a_row_is_the_same_whoever_else_is_entered() {
    let lab = Lab::stock_and(&[]);
    enter(&lab, "green-leftist", "zoe");
    let alone = lab.json(&format!("{PLAY} --native --entrants class --out alone"));
    assert_eq!([&alone["games"], &alone["finished"]], [&json!(500), &json!(true)]);
    assert_eq!(alone["references"], json!(["blue-sorted", "red-heap"]));

    enter(&lab, "red-heap", "red-heap");
    enter(&lab, "green-leftist", "blue-sorted");
    let class = lab.json(&format!("{PLAY} --native --entrants class --out all"));
    assert_eq!(class["games"], 1500);
    for (field, value) in row(&alone, "zoe").as_object().unwrap() {
        if !["name", "rank", "could_swap_with_next", "games_to_part"].contains(&field.as_str()) {
            assert_eq!(
                [&row(&class, "zoe")[field], &row(&class, "blue-sorted")[field]],
                [value; 2]
            );
        }
    }
    assert_eq!(row(&class, "red-heap")["against"][1]["score"], 0.5);
    let resumed = lab.json(&format!("{PLAY} --native --entrants class --out alone"));
    assert_eq!(resumed["games_played_now"], 1000);
    assert_eq!(resumed["standings"], class["standings"]);
}

#[test]
fn the_score_against_a_reference_is_that_of_run_in_every_report() {
    let lab = Lab::stock_and(&[]);
    let result = lab.json(&format!("{PLAY} --out out"));
    assert_eq!(column(&result["standings"], "name"), json!(["green-leftist"]));
    let run = lab.json("run lab.txt --seed 1 --games 250 --army green-leftist --army red-heap");
    let score = run["armies"][0]["score"].as_f64().unwrap();
    assert_eq!(result["standings"][0]["against"][1]["score"], score);
    lab.run("report out").says("vs red-heap").says(&format!("{:.1}%", 100.0 * score));
    assert_has(&lab.read("out/standings.csv"), ",path,against_blue-sorted,against_red-heap\n");
    for file in ["out/standings.csv", "out/pairings.csv"] {
        assert!(lab.read(file).ends_with(&format!(",{score:.6}\n")));
    }
}

#[test]
fn costs_are_the_armys_own_and_blotto_has_none() {
    let lab = Lab::stock_and(&[]);
    let result = lab.json("tournament --seed 1 --games 20 --against green-leftist");
    let cost = |name, field: &str| row(&result, name)[field].as_f64().unwrap();
    assert!(cost("blue-sorted", "mean_insert") > cost("red-heap", "mean_insert"));
    assert!(cost("blue-sorted", "mean_remove") < cost("red-heap", "mean_remove"));
    assert!(cost("blue-sorted", "advantage_share") > cost("red-heap", "advantage_share"));
    let blotto = lab.json("tournament --game blotto --seed 1 --games 2 --against green-leftist");
    assert_eq!(row(&blotto, "red-heap").get("advantage_share"), Some(&Value::Null));
}

#[test]
fn shards_merge_and_other_references_are_refused() {
    let lab = Lab::stock_and(&["moody", "aborts"]).env("HAZARD_SPARES", 150);
    let whole = lab.json(&format!("{PLAY} --out whole"));
    assert_ne!(row(&whole, "aborts")["faults"], 0);
    for shard in 0..5 {
        let part = lab.json(&format!("{PLAY} --shard {shard}/5 --out s{shard}"));
        assert_eq!(part["finished"], false);
    }
    lab.json("merge s4 s3 s2 s1 s0 --out merged");
    for file in ["standings.json", "standings.csv", "pairings.csv"] {
        assert_eq!(lab.read(&format!("merged/{file}")), lab.read(&format!("whole/{file}")));
    }
    let reordered = "tournament --games 250 --against blue-sorted --against red-heap --out merged";
    assert_eq!(lab.json(reordered)["games_played_now"], 0);

    lab.run("tournament --out whole").status(1).complains("a gauntlet against blue-sorted");
    lab.run("tournament --against red-heap --out whole").status(1).complains("other references");
    lab.install("green-leftist", "red-heap");
    lab.run(&format!("{PLAY} --out whole")).status(1).complains("another library of red-heap");
    lab.json(&format!("{PLAY} --shard 0/5 --out other"));
    lab.run("merge other s1 s2 s3 s4 --out mixed").status(1).complains("other references");
}

#[test]
fn a_reference_must_qualify_and_its_later_faults_are_its_own() {
    let lab = Lab::stock_and(&["panics"]);
    let play = "tournament --seed 1 --games 20 --against panics";
    lab.run(play).status(1).complains("the reference panics failed its qualifier");
    let lab = lab.env("HAZARD_SPARES", 8);
    lab.run(play).status(0).says("panics (reference), 36 games");
}
