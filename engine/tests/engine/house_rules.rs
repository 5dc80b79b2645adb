//! `ties`, `margin` and `streak`, in contests and in matches.

use crate::bots::blotto_lab;
use crate::lab::{Lab, column};
use serde_json::json;

pub const PAIR: &str = "ann,10,10,10,10,20,0,0,0,20,20\nbob,20,0,10,5,10,5,10,20,0,0\n";
/// Bob spends only 80.
const PAIR_FILE: &str = "pair.csv --columns B-K --units 100 --allow-short";

#[test]
fn a_contest_is_scored_by_its_flags_and_says_so() {
    let lab = Lab::with(&[]);
    lab.write("pair.csv", PAIR);
    let contest = |flags: &str| lab.json(&format!("blotto contest {PAIR_FILE} {flags}"));
    for (flags, points) in [
        ("", [31.5, 23.5]),
        ("--ties none", [30.0, 22.0]),
        ("--ties none --streak 3", [41.0, 11.0]),
        ("--ties none --margin 10", [26.0, 16.0]),
        ("--ties none --margin 1,1,1,1,1,1,11,1,1,21 --streak 3", [20.0, 15.0]),
    ] {
        assert_eq!(column(&contest(flags)["standings"], "mean_points"), json!(points), "{flags}");
    }
    assert_eq!(contest("--ties split --margin 1"), contest(""));
    assert!(contest("").get("rules").is_none());
    assert_eq!(
        contest("--margin 2")["rules"],
        json!({ "ties": "split", "margin": vec![2; 10], "streak": null })
    );
    lab.run(&format!("blotto contest {PAIR_FILE} --streak 3")).status(0).says("takes 3 in a row");
}

#[test]
fn flags_that_do_not_suit_the_battlefields_are_refused() {
    let lab = Lab::with(&[]);
    lab.write("pair.csv", PAIR);
    for (flags, words) in [
        ("--margin 1,2", "there are 2 margins, but the battlefields number 10"),
        ("--margin 0", "give 1 or more"),
        ("--streak 11", "give 1 to 10"),
        ("--streak 0", "--> --streak"),
    ] {
        for command in ["contest", "beat"] {
            lab.run(&format!("blotto {command} {PAIR_FILE} {flags}")).status(1).complains(words);
        }
    }
    lab.run("blotto contest pair.csv --ties half").status(2).complains("split, none");
}

#[test]
fn a_match_is_scored_as_a_contest_is_and_its_replay_holds_it_to_that() {
    let lab = blotto_lab(&[], "ties = 'none'\nmargin = 2\nstreak = 3\nrounds = 6");
    let ran = lab.run("run b.toml --army red-heap --army blue-sorted --replay log").status(0);
    assert!(!ran.says("Rules: A lead of 2").stderr.contains("cannot see"));
    let log = lab.json_lines("log");
    assert_eq!(
        ["format", "ties", "margin", "streak"].map(|key| log[0][key].clone()),
        [json!(2), json!("none"), json!([2]), json!(3)]
    );
    for round in &log[1..=6] {
        let row = |seat: usize| round["allocations"][seat].to_string().replace(['[', ']'], "");
        lab.write("pair.csv", format!("a,{}\nb,{}\n", row(0), row(1)));
        let contest = lab.json("blotto contest pair.csv --ties none --margin 2 --streak 3");
        for entry in contest["standings"].as_array().unwrap() {
            assert_eq!(entry["mean_points"], round["points"][usize::from(entry["id"] == "b")]);
        }
    }
    lab.run("replay log").status(0).says("takes 3 in a row");
    lab.write("other", lab.read("log").replace(",\"streak\":3", ""));
    lab.run("replay other").status(1).complains("the points should be");
    lab.write("other", lab.read("log").replace("\"margin\":[2]", "\"margin\":[2,2]"));
    lab.run("replay other").status(1).complains("there are 2 margins");
}

#[test]
fn the_handouts_rules_spelled_out_are_still_the_handouts() {
    let log = |rules: &str| {
        let lab = blotto_lab(&[], rules);
        lab.run("run b.toml --army red-heap --army green-leftist --replay log").status(0);
        lab.read("log")
    };
    let plain = log("values = [1, 2]");
    assert_eq!(log("values = [1, 2]\nties = 'split'\nmargin = [1, 1]"), plain);
    assert!(plain.contains("\"format\":2") && !plain.contains("margin"));
}

#[test]
fn a_store_keeps_to_its_rules_and_writes_them_for_its_commands() {
    let lab =
        blotto_lab(&["telling-bot"], "values = [4, 5]\nmargin = [2, 3]\nstreak = 2\nties = 'none'");
    lab.json("tournament b.toml --games 2 --out out");
    lab.run("run out/game.toml --army telling-bot --army red-heap")
        .status(1)
        .complains("[4, 5] [2, 3] false Some(2) None");
    lab.write("again.toml", lab.read("out/game.toml"));
    assert_eq!(lab.json("tournament again.toml --games 2 --out out")["games_played_now"], 0);
    lab.write("b.toml", lab.read("b.toml").replace("streak = 2", ""));
    lab.run("tournament b.toml --games 2 --out out").status(1).complains("takes 2 in a row");
}

#[test]
fn the_learner_bids_the_margin() {
    let lab = blotto_lab(&["even-bot"], "margin = 2\nties = 'none'\nrounds = 3");
    lab.json("run b.toml --army even-bot --army green-leftist --replay log");
    // Twelve units each take the best eight battlefields, and the rest hold off nothing.
    assert_eq!(lab.json_lines("log")[3]["points"], json!([3.0, 52.0]));
}
