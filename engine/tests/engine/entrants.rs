//! One submission never stops a class or plays twice, and seats share nothing.

use crate::lab::{Lab, column, library};
use serde_json::{Value, json};
use std::fs;

fn class_of(files: &[&str]) -> Lab {
    let (lab, heap) = (Lab::with(&["european-hash"]), fs::read(library("red-heap")).unwrap());
    files.iter().for_each(|file| lab.write(file, &heap));
    lab
}

const RANK: &str = "tournament --native --entrants class --seed 1 --games 2";

#[track_caller]
fn ranked(result: &Value) -> Value {
    assert_eq!(result["excluded"], json!([]));
    column(&result["standings"], "name")
}

#[test]
fn students_whose_names_clash_each_get_a_row_and_two_builds_of_one_plugin_get_one() {
    let lab =
        class_of(&["class/s_1/x.so", "class/s-1/x.so", "class/libeve.so", "class/fay/libx.so"]);
    lab.write("class/eve.dll", "MZ");
    lab.write("class/fay/x.dll", "MZ");
    assert_eq!(ranked(&lab.json(RANK)), json!(["eve", "fay", "s-1", "s_1"]));

    let installed = class_of(&["plugins/a_b.so", "plugins/a-b.so"]);
    assert_eq!(ranked(&installed.json("tournament --games 2")), json!(["a-b.so", "a_b.so"]));
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_in_a_byte_that_is_not_utf8_are_two_students() {
    use std::os::unix::ffi::OsStrExt;
    let lab = class_of(&["class/1/x.so", "class/2/x.so"]);
    for (folder, name) in [("class/1", b"zo\xe9"), ("class/2", b"zo\xeb")] {
        let name = std::ffi::OsStr::from_bytes(name);
        fs::rename(lab.path(folder), lab.path("class").join(name)).unwrap();
    }
    assert_eq!(ranked(&lab.json(RANK)), json!([r"zo\xE9", r"zo\xEB"]));
}

#[test]
fn no_link_enters_a_plugin_twice() {
    let lab =
        class_of(&["class/ada/v2/x.so", "class/bo/x.so", "homes/cy/work/x.so", "homes/di/x.so"]);
    for (link, target) in [
        ("class/ada/up", ".."),
        ("class/ada/latest", "v2"),
        ("class/ada/peek", "../bo"),
        ("class/bo/top", "../.."),
        ("class/again", "bo"),
        ("class/cy", "../homes/cy"),
        ("homes/cy/up", ".."),
        ("homes/cy/last", "work"),
    ] {
        std::os::unix::fs::symlink(target, lab.path(link)).unwrap();
    }
    let ran = lab
        .run(&format!("{RANK} --json"))
        .status(0)
        .complains("a link back into the class: class/again");
    assert_eq!(ranked(&ran.json()), json!(["ada", "bo", "cy"]));
}

#[test]
fn a_backup_copy_is_warned_of() {
    class_of(&["class/ada/now/x.so", "class/ada/old/x.so", "class/bo/x.so"])
        .run(RANK)
        .status(0)
        .complains("class/ada holds 2 plugins, and each is entered: ada/now, ada/old");
}

#[test]
fn paths_that_end_alike_are_told_apart() {
    let lab = class_of(&["a/v1/my-army.so", "b/v1/my-army.so", "v2/my-army.so"]);
    let armies = "--army a/v1/my-army.so --army b/v1/my-army.so --army v2/my-army.so";
    assert_eq!(
        column(&lab.json(&format!("run lab.txt {armies}"))["armies"], "name"),
        json!(["a/v1/my-army.so", "b/v1/my-army.so", "v2/my-army.so"])
    );
    let twice = lab.json("run lab.txt --army v2/my-army.so --army ./v2/my-army.so");
    assert_eq!(column(&twice["armies"], "name"), json!(["my-army", "my-army"]));
}

#[test]
fn each_of_64_seats_has_statics_of_its_own() {
    let lab = Lab::with(&["european-hash"]);
    lab.write_crate("armies/bot", include_str!("static_bot.txt"));
    lab.write_crate("armies/copy", include_str!("static_bot.txt"));
    lab.write("b.toml", "game = 'blotto'\narmies = ['bot', 'copy']");
    assert_eq!(column(&lab.json("run b.toml")["armies"], "rounds_won"), json!([0, 0]));

    let once = "static MADE: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        assert!(MADE.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 3); Self { items:";
    lab.write_crate("armies/once", &crate::lab::heap_source().replace("Self { items:", once));
    let play = |seats: usize| {
        lab.write("crowd.txt", format!("Map 0 0 Layout 9 {}", "0 ".repeat(81)));
        lab.run(&format!("run crowd.txt{}", " --army once".repeat(seats)))
    };
    play(64).status(0);
    play(65).status(1).complains("more than 64 seats, so the later ones share");
}
