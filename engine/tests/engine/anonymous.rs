//! `report --anonymous`.

use crate::lab::{Lab, column, file_name, library};
use serde_json::Value;
use std::collections::HashMap;
use std::fs;

const PLAY: &str = "tournament --seed 1 --games 4 --native --entrants section9 --out grades9";
const CLASS: [&str; 6] = ["adaq", "boq", "cyq", "diq", "edq", "fayq-LATE-90417"];

fn enter(lab: &Lab, plugin: &str, name: &str) {
    lab.write(&format!("section9/{}", file_name(name)), fs::read(library(plugin)).unwrap());
}

/// The page's data, and each name's alias.
fn show(lab: &Lab) -> (Value, HashMap<String, String>) {
    lab.run("report grades9 --anonymous").status(0).says("anonymous-key.csv");
    let page = lab.read("grades9/anonymous.html");
    let real: Value = serde_json::from_str(&lab.read("grades9/standings.json")).unwrap();
    let entrants = ["standings", "excluded"].map(|list| real[list].as_array().unwrap().iter());
    let told = entrants.into_iter().flatten().flat_map(|row| [&row["name"], &row["reason"]]);
    let private = told.filter_map(Value::as_str).chain(["90417", "LATE", "section9", "grades9"]);
    for text in private.chain([lab.path("").to_str().unwrap(), "panicked"]) {
        assert!(!page.contains(text), "{text}");
    }
    let hash = workshop::hash([fs::read(library("green-leftist")).unwrap()]);
    assert!(
        !page.contains(&hash)
            && page.split(|c: char| !c.is_ascii_hexdigit()).all(|it| it.len() < 64)
    );
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    let key = lab.read("grades9/anonymous-key.csv");
    let rows = key.lines().skip(1).map(|row| row.split_once(',').unwrap());
    (serde_json::from_str(data).unwrap(), rows.map(|(a, n)| (n.into(), a.into())).collect())
}

#[test]
fn the_page_gives_nobody_away_and_the_key_leads_back() {
    let lab = Lab::stock_and(&[]).env("HAZARD_SPARES", 0);
    CLASS.iter().for_each(|name| enter(&lab, "green-leftist", name));
    enter(&lab, "blue-sorted", "gilq");
    enter(&lab, "panics", "halq");
    let real = lab.json(PLAY);
    let (data, key) = show(&lab);
    let shown = data["standings"].as_array().unwrap();
    assert_eq!(shown.len(), 7);
    for row in real["standings"].as_array().unwrap() {
        let alias = &key[row["name"].as_str().unwrap()];
        let same = shown.iter().find(|it| it["name"] == **alias).unwrap();
        assert_eq!([&same["rank"], &same["score"]], [&row["rank"], &row["score"]]);
    }
    // Equal scores are listed by alias, and not by name.
    assert!(shown.is_sorted_by_key(|row| (row["rank"].as_u64(), row["name"].as_str())));

    fs::remove_file(lab.path("grades9/anonymous-key.csv")).unwrap();
    assert_eq!(show(&lab), (data, key.clone()));

    enter(&lab, "red-heap", "aaq");
    enter(&lab, "red-heap", "boq");
    lab.json(PLAY);
    let (_, later) = show(&lab);
    assert!(later.len() == 8 && key.iter().all(|(name, alias)| later[name] == *alias));

    lab.write("grades9/anonymous-key.csv", "my notes");
    lab.run("report grades9 --anonymous").status(1).complains("move it away");
}

#[test]
fn a_reference_has_an_alias_unless_it_is_stock() {
    let lab = Lab::stock_and(&[]);
    enter(&lab, "green-leftist", "adaq");
    lab.install("green-leftist", "adaq");
    lab.json(&format!("{PLAY} --against adaq --against red-heap"));
    let (data, key) = show(&lab);
    let against = column(&data["standings"][0]["against"], "name");
    assert_eq!(against, serde_json::json!([key["adaq (reference)"], "red-heap"]));
}

#[test]
fn boards_have_aliases_too() {
    let lab = Lab::stock_and(&[]);
    enter(&lab, "european-hash", "adaq");
    enter(&lab, "lying-board", "boq");
    lab.json(&format!("{PLAY} --role board"));
    let (data, key) = show(&lab);
    assert_eq!(column(&data["standings"], "name"), serde_json::json!([key["adaq"]]));
}
