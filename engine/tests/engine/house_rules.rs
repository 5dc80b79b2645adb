//! `ties`, `margin` and `streak`, in contests and in matches.

use crate::lab::{Lab, column};
use serde_json::json;

const PAIR: &str = "ann,10,10,10,10,20,0,0,0,20,20\nbob,20,0,10,5,10,5,10,20,0,0\n";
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
