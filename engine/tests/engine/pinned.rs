//! What release 1.0.0 made, which every later release must still take. Never edit `pinned/1.0.0/`.

use crate::abi::build_against;
use crate::lab::{Lab, workspace};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;

pub fn pinned(file: &str) -> PathBuf {
    workspace().join("engine/tests/pinned/1.0.0").join(file)
}

fn lab_with(files: &[&str]) -> Lab {
    let lab = Lab::stock_and(&["alpine-tree", "nordic-sorted"]);
    files.iter().for_each(|file| lab.write(file, fs::read(pinned(file)).unwrap()));
    lab
}

/// Later releases may add fields. Fractions may differ in their last digits between systems.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| assert_keeps(now.get(name).expect(name), field))
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().unwrap().len(), items.len());
            items.iter().enumerate().for_each(|(index, item)| assert_keeps(&now[index], item));
        }
        Value::Number(number) if number.is_f64() => assert!(
            (now.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-9,
            "{now} was {then}"
        ),
        _ => assert_eq!(now, then),
    }
}

#[test]
fn each_command_gives_the_json_that_it_gave() {
    let lab = lab_with(&[
        "battle.toml",
        "blotto.toml",
        "mix.json",
        "contest.csv",
        "tournament/store.sqlite",
    ]);
    let results: serde_json::Map<String, Value> =
        serde_json::from_slice(&fs::read(pinned("results.json")).unwrap()).unwrap();
    assert!(results.len() >= 9);
    for (command, then) in &results {
        assert_keeps(&lab.json(command), then);
    }
}

#[test]
fn the_replays_open_and_their_seeds_give_them_again() {
    for game in ["battle", "blotto"] {
        let log = format!("{game}.jsonl");
        let lab = lab_with(&[&log, &format!("{game}.toml"), "mix.json"]);
        lab.run(&format!("replay {log} --html page.html")).status(0);
        lab.run(&format!("run {game}.toml --replay again")).status(0);
        assert_keeps(&lab.json_lines("again").into(), &lab.json_lines(&log).into());
    }
}

#[test]
fn a_plugin_plays_whether_built_against_the_frozen_api_or_from_its_source() {
    let (lab, source) =
        (lab_with(&["blotto.toml"]), fs::read_to_string(pinned("plugin.rs")).unwrap());
    build_against(&pinned("army-api"), &[], &source, &lab);
    lab.write_crate("armies/from-source", &source);
    for plugin in ["other", "from-source"] {
        let battle = lab.json(&format!(
            "run lab.txt --seed 1 --army {plugin} --army red-heap --board {plugin}"
        ));
        assert_eq!([&battle["turns"], &battle["total_count"]], [117, 57990]);
        lab.json(&format!("run blotto.toml --army {plugin} --army red-heap"));
        lab.write("streak.toml", "game = 'blotto'\nblotto.streak = 3");
        let ran = lab.run(&format!("run streak.toml --army {plugin} --army red-heap")).status(0);
        let note = format!("{plugin} will play, but cannot see this match's rules");
        assert_eq!(ran.stderr.contains(&note), plugin == "other", "{}", ran.stderr);
        lab.run(&format!("check {plugin} --role army --timeout 0.5")).status(0);
    }
}
