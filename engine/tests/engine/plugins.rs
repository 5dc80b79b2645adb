//! Finding, building and refusing plugins.

use crate::lab::{Lab, assert_has, column, file_name, heap_source, library};
use serde_json::json;
use std::fs;

#[test]
fn a_crate_is_built_when_it_is_new_or_changed_and_never_written_to() {
    let lab = Lab::stock_and(&[]);
    // The folder's name makes the source new to the cache.
    let source = format!("{}\n// {}", heap_source(), lab.path("").display());
    lab.write_crate("armies/mine", &source);
    let play = || lab.run("run lab.txt --seed 1 --army mine --army red-heap");
    play().status(0).complains("Building mine");
    assert_eq!(play().status(0).stderr, "");

    lab.write_crate("armies/mine", &source.replace("self.items.get(0)", "self.items.get(9999)"));
    let line = 1 + source.lines().position(|line| line.contains("self.items.get(0)")).unwrap();
    play()
        .status(1)
        .complains("Building mine")
        .says(&format!("mine panicked at src/lib.rs:{line}: index out of bounds"));
    assert_eq!(fs::read_dir(lab.path("armies/mine")).unwrap().count(), 2);
}

#[test]
fn a_compile_error_is_shown_plainly() {
    let lab = Lab::stock_and(&[]);
    lab.write_crate("armies/broken", "pub fn f() -> u32 {\n    \"one\"\n}");
    let ran = lab.run("run lab.txt --army broken --army red-heap").status(1);
    ran.complains("does not compile: src/lib.rs:2: mismatched types")
        .complains("expected `u32`, found `&str`");
}

#[test]
fn a_crate_may_depend_on_another_by_path() {
    let lab = Lab::stock_and(&[]);
    lab.write_crate("queues", heap_source().split("pub type").next().unwrap());
    lab.write(
        "armies/mine/src/lib.rs",
        "army_api::export! { army: army_api::QueueArmy<queues::Heap> }",
    );
    let dependencies = "dependencies = { army-api = '1', queues = { package = 'my-army', path = '../../queues' } }";
    lab.write(
        "armies/mine/Cargo.toml",
        format!("package = {{ name = 'my-army', edition.workspace = true }}\n{dependencies}"),
    );
    assert_eq!(
        lab.json("run lab.txt --army mine --army red-heap --games 20")["armies"][0]["score"],
        0.5
    );
}

#[test]
fn the_list_says_what_each_file_offers_or_why_it_cannot_load() {
    let lab = Lab::with(&["european-hash", "liar", "foreign"]);
    let whole = fs::read(library("red-heap")).unwrap();
    lab.write("plugins/cut.so", &whole[..whole.len() / 2]);
    lab.write("plugins/empty.so", "");
    lab.write("plugins/text.dll", "These words are not a library.");
    lab.write("plugins/notes.txt", "");
    lab.write("armies/liar.so", whole);
    let list = &lab.json("list")["plugins"];
    assert_eq!(
        column(list, "name"),
        json!(["cut", "empty", "european-hash", "foreign", "liar", "liar", "text"])
    );
    assert_eq!(column(list, "offers"), json!([[], [], ["board"], [], ["army"], [], []]));
    let not_a_plugin = "is a library but not a plugin, because it has no `army_api::export!`";
    assert_eq!(
        column(list, "error"),
        json!([
            "is cut short or damaged",
            "is an empty file",
            null,
            not_a_plugin,
            null,
            null,
            "is not a library"
        ])
    );
    assert_has(list[5]["hidden_by"].as_str().unwrap(), "plugins");
    lab.run("list").status(0).says("cut.so is cut short").says("liar.so is hidden by");
}

#[test]
fn a_plugin_that_cannot_take_its_place_is_refused_at_its_line() {
    let lab = Lab::stock_and(&["foreign"]);
    let refusal = |army: &str| {
        lab.write("match.toml", format!("seed = 1\narmies = [\"{army}\", \"red-heap\"]"));
        lab.run("run match.toml").status(1).complains("\n  --> match.toml:2:11\n  help: ")
    };
    refusal("red-hep")
        .complains("error: no army named \"red-hep\"")
        .complains("did you mean \"red-heap\"?");
    refusal("european-hash").complains("has no army; it offers only: board");
    refusal("foreign").complains("is a library but not a plugin");
    refusal("./lab.txt").complains("nothing else that the engine can build");
    refusal("plugins").complains("holds several plugins");
    refusal("gone/libx.so").complains("there is no army at");
}

#[test]
fn the_first_place_wins_and_twins_in_one_folder_are_an_error() {
    let lab = Lab::stock_and(&[]);
    lab.write(&format!("first/{}", file_name("red-heap")), fs::read(library("liar")).unwrap());
    let duel = "run lab.txt --seed 1 --army red_heap --army blue-sorted";
    lab.run(duel).status(0);
    lab.run(&format!("{duel} --plugins first")).status(1).says("was expected");
    lab.run(&format!("{duel} --plugins nowhere"))
        .status(1)
        .complains("cannot read the plugin folder nowhere");

    lab.write_crate("plugins/red-heap", "");
    lab.run(duel).status(1).complains("two plugins are named \"red-heap\"");
    lab.env("ENGINE_PLUGINS", "first").run(duel).says("was expected");
}
