//! Interrupting, killing and stopping the engine and its workers.

use crate::lab::{Lab, Ran, column};
use serde_json::json;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

pub fn start(lab: &Lab, arguments: &str) -> Child {
    lab.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn finish(engine: Child) -> Ran {
    engine.wait_with_output().unwrap().into()
}

pub fn signal(name: &str, process: u32) {
    Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).output().unwrap();
}

fn workers(engine: &Child) -> Vec<u32> {
    children(engine.id())
}

pub fn descendants(process: u32) -> Vec<u32> {
    children(process)
        .into_iter()
        .flat_map(|child| [vec![child], descendants(child)].concat())
        .collect()
}

fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists: Vec<String> = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.concat().split_whitespace().map(|id| id.parse().unwrap()).collect()
}

pub fn is_running(process: u32) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    assert!(
        (0..30_000).any(|_| condition() || {
            sleep(Duration::from_millis(10));
            false
        }),
        "it never happened"
    );
}

fn stored_games(lab: &Lab) -> u64 {
    let ran = lab.run("report results/battle --json");
    if ran.code == Some(0) { ran.json()["games"].as_u64().unwrap() } else { 0 }
}

#[test]
fn ctrl_c_exits_130_and_keeps_the_results_and_a_second_run_is_kept_out() {
    let lab = Lab::stock_and(&[]);
    let engine = start(&lab, "tournament --seed 1 --games 1000000000000");
    wait_until(|| stored_games(&lab) >= 1200);
    lab.run("tournament")
        .status(1)
        .complains("another engine is already running in results/battle");
    signal("INT", engine.id());
    finish(engine).status(130).complains("Run the same command to resume");

    lab.run("report results/battle").status(0).says("Provisional").complains("unfinished");
    let resumed = lab.json("tournament --games 200");
    assert_eq!(resumed["games_played_now"], 0);
    assert_eq!(resumed["standings"], lab.json("tournament --seed 1 --out fresh")["standings"]);
}

#[test]
fn a_plugin_that_is_replaced_in_the_middle_of_a_run_changes_nothing() {
    let lab = Lab::stock_and(&[]);
    let command = "tournament --seed 1 --games 6000 --json";
    let undisturbed = lab.run(&format!("{command} --out undisturbed")).json();
    let engine = start(&lab, command);
    wait_until(|| stored_games(&lab) > 0);
    lab.install("panics", "red-heap");
    assert_eq!(finish(engine).status(0).json()["standings"], undisturbed["standings"]);
}

#[test]
fn no_worker_outlives_the_engine() {
    let lab = Lab::stock_and(&["loops"]);
    for name in ["KILL", "TERM", "INT"] {
        let engine = start(
            &lab,
            "run lab.txt --army loops --army red-heap --games 400 --jobs 2 --timeout 600",
        );
        let mut stuck = Vec::new();
        wait_until(|| {
            stuck = workers(&engine);
            stuck.len() == 2
        });
        signal(name, engine.id());
        assert_eq!(finish(engine).code, (name == "INT").then_some(130));
        wait_until(|| !stuck.iter().any(|&worker| is_running(worker)));
    }
}

#[test]
fn time_while_stopped_counts_against_nobody() {
    let lab = Lab::stock_and(&[]);
    let engine = start(&lab, "run lab.txt --seed 1 --games 6000 --jobs 1 --timeout 0.3 --json");
    // First the worker alone, which the engine can see standing still, and then both.
    for with_engine in [vec![], vec![engine.id()]] {
        sleep(Duration::from_millis(100));
        let stopped = [workers(&engine), with_engine].concat();
        stopped.iter().for_each(|&process| signal("STOP", process));
        sleep(Duration::from_millis(900));
        stopped.iter().for_each(|&process| signal("CONT", process));
    }
    assert_eq!(column(&finish(engine).status(0).json()["armies"], "faults"), json!([0, 0]));
}

/// `KILLS=50 cargo test killed` is the long form.
#[test]
fn a_tournament_that_is_killed_at_random_ends_in_the_same_standings() {
    let kills: usize = std::env::var("KILLS").map_or(6, |kills| kills.parse().unwrap());
    let lab = Lab::stock_and(&["moody", "aborts"]).env("HAZARD_SPARES", 150);
    let command = format!("tournament --seed 1 --games {} --json", 100 * kills);
    let unbroken = lab.run(&format!("{command} --out unbroken")).status(0).json();

    let mut dice = army_api::Dice::new(1);
    let mut pause = || sleep(Duration::from_millis(dice.below(150) as u64));
    for _ in 0..kills {
        let mut engine = start(&lab, &command);
        for name in ["KILL", "TERM", "KILL"] {
            pause();
            workers(&engine).into_iter().take(1).for_each(|worker| signal(name, worker));
        }
        pause();
        engine.kill().unwrap();
        engine.wait().unwrap();
    }
    let resumed = lab.run(&command).status(0).json();
    println!("{} of {} games were left", resumed["games_played_now"], resumed["games"]);
    assert_eq!([&resumed["standings"], &resumed["excluded"]], [&unbroken["standings"], &json!([])]);
}
