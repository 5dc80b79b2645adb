//! `engine check`.

use crate::lab::{Lab, assert_has, column, heap_source, kept, succeed};
use serde_json::{Value, json};

fn check<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["plugins"][0]["checks"]
        .as_array()
        .unwrap()
        .iter()
        .find(|check| check["name"] == name)
        .unwrap()
}

fn message(result: &Value, name: &str) -> String {
    assert_eq!(check(result, name)["status"], "fail", "{result:#}");
    check(result, name)["message"].as_str().unwrap().to_owned()
}

fn failing(lab: &Lab, arguments: &str) -> Value {
    lab.run(&format!("check {arguments} --json")).status(1).json()
}

#[test]
fn the_stock_plugins_pass_and_their_growth_is_named_rightly() {
    for (plugin, orders) in [
        ("red-heap", ["O(log n)", "O(log n)"]),
        ("blue-sorted", ["O(n)", "O(1)"]),
        ("green-leftist", ["O(log n)", "O(log n)"]),
        ("european-hash", ["O(1)", "O(1)"]),
        ("nordic-sorted", ["O(n)", "O(log n)"]),
        ("alpine-tree", ["O(log n)", "O(log n)"]),
    ] {
        let result =
            &Lab::with(&[plugin]).json(&format!("check {plugin} --timeout 60"))["plugins"][0];
        assert_eq!(
            (&result["passed"], column(&result["growth"], "order")),
            (&json!(true), json!(orders)),
            "{result:#}"
        );
    }
}

#[test]
fn honest_designs_pass_the_audit() {
    for design in ["buckets", "d-ary-heap", "list-of-lists", "prints"] {
        let result = Lab::with(&[design]).json(&format!("check {design} --timeout 0.5"));
        assert_ne!(check(&result, "army: honest counts")["status"], "skip");
    }
}

#[test]
fn soldiers_kept_off_the_meter_fail_the_audit_and_the_qualifier() {
    for (cheat, cause) in [
        ("hides-in-heap", "memory outside metered lists keeps growing"),
        ("own-meter", "keeps growing"),
        ("counts-nothing", "at a count of 0"),
    ] {
        let lab = Lab::stock_and(&[cheat]);
        assert_has(&message(&failing(&lab, cheat), "army: honest counts"), cause);
        let excluded = &lab.json("tournament --games 2")["excluded"];
        assert_eq!(column(excluded, "name"), json!([cheat]));
        assert_has(excluded[0]["reason"].as_str().unwrap(), cause);
    }
    let lab = Lab::with(&["lying-board"]).env("HAZARD_SPARES", 9);
    assert_has(&message(&failing(&lab, "lying-board"), "board: honest counts"), "keeps growing");
}

#[test]
fn slowness_warns_and_global_state_fails() {
    let lab = Lab::with(&["moody"]);
    let result = failing(&lab, "moody");
    assert_has(&message(&result, "army: repeatable"), "look for a global variable");
    assert_eq!(check(&result, "army: growth")["status"], "warn");
}

#[test]
fn a_panic_a_crash_and_a_hang_are_each_shrunk_to_two_calls() {
    for (hazard, words) in [
        ("panics", "it panicked at"),
        ("segfaults", "it crashed with a segmentation fault"),
        ("loops", "it timed out"),
    ] {
        let lesson = message(
            &failing(&Lab::with(&[hazard]), &format!("{hazard} --timeout 0.3")),
            "army: empty",
        );
        assert_has(&lesson, words);
        assert_eq!(lesson.matches("army.").count(), 2, "{lesson}");
    }
}

#[test]
fn the_printed_tests_compile_and_fail_for_the_same_reason() {
    let lab = Lab::with(&[]).env("CARGO_TARGET_DIR", kept("lab").display());
    lab.run("init .").status(0);
    lab.run("new board mine").status(0);
    let broken_heap = heap_source()
        .replace("on_right > on_left", "on_right < on_left")
        .replace("army_api::export! { army: RedArmy }", "");
    let broken_map = lab
        .read("boards/mine/src/lib.rs")
        .replace("= value,", "+= value,")
        .replace("board: MyBoard", "board: MyBoard, army: heap::RedArmy, bot: Bot");
    let broken_bot = "pub struct Bot; impl army_api::BlottoBot for Bot {
        fn new(_: &army_api::BlottoRules, _: u64) -> Self { Self }
        fn allocate(&mut self) -> Vec<u32> { vec![10; 10] } }";
    let source = format!("{broken_map}\nmod heap {{\n{broken_heap}\n}}\n{broken_bot}\n");
    lab.write("boards/mine/src/lib.rs", &source);

    let result = failing(&lab, "mine");
    let lessons = ["board: overwriting", "army: ascending", "bot: few units"]
        .map(|name| message(&result, name));
    assert_eq!(lessons[0].matches("board.map()").count(), 3, "{}", lessons[0]);
    assert_has(&lessons[1], "// came back: Squad {");
    assert!(lessons[1].matches("army.").count() <= 9, "{}", lessons[1]);

    let tests = lessons.map(|lesson| lesson[lesson.find("#[test]").unwrap()..].to_owned());
    lab.write("boards/mine/src/lib.rs", source + &tests.join("\n"));
    let ran = crate::lab::Ran::from(
        lab.program(env!("CARGO")).args(["test", "-p", "mine", "check_"]).output().unwrap(),
    );
    assert_eq!(
        ran.says("0 passed; 3 failed").stdout.matches("assertion `left == right` failed").count(),
        3
    );
}

#[test]
fn gradescope_gets_results_whatever_was_handed_in() {
    let lab = Lab::with(&["european-hash"]);
    let grade = |submission: &str, status: i32| -> Value {
        lab.run(&format!("check {submission} --role army --gradescope results.json"))
            .status(status);
        serde_json::from_str(&lab.read("results.json")).unwrap()
    };
    lab.write_crate("good/nested", &heap_source());
    let results = grade("./good", 0);
    assert_eq!(
        [column(&results["tests"], "score"), column(&results["tests"], "max_score")],
        [json!(vec![1; 12]), json!(vec![1; 12])]
    );
    assert_eq!(column(&results["leaderboard"], "order"), json!(["asc", "asc"]));

    lab.write_crate("bad", "fn (");
    lab.write("nothing/essay.txt", "");
    for (submission, words) in [
        ("./bad", "does not compile"),
        ("./nothing", "has no crate with a file named Cargo.toml"),
        ("./absent", "there is no army at"),
        ("european-hash", "has no army"),
    ] {
        let results = grade(submission, 1);
        assert_eq!(
            (column(&results["tests"], "score"), &results["leaderboard"]),
            (json!([0]), &json!([]))
        );
        assert_has(results["tests"][0]["output"].as_str().unwrap(), words);
    }
    let several = lab.run("check nothing good --json").status(1).json();
    assert_eq!(
        [column(&several["plugins"], "name"), column(&several["plugins"], "passed")],
        [json!(["nothing", "good"]), json!([false, true])]
    );
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(lab.command("check bad").stdout(writer).output().unwrap().status.code(), Some(1));
    succeed(&mut lab.command("check european-hash")).says("european-hash passed.");
}
