//! `engine replay`, and the pages as files. `web/tests/` opens them in a browser.

use crate::lab::{Lab, assert_has, column};
use serde_json::{Value, json};

fn recorded(arguments: &str, status: i32) -> Lab {
    let lab = Lab::stock_and(&["panics", "segfaults"]);
    lab.write("b.toml", "game = 'blotto'\nblotto.rounds = 5");
    lab.run(&format!("run {arguments} --seed 1 --replay log")).status(status);
    lab
}

#[test]
fn a_log_is_told_in_words_and_watching_without_a_terminal_tells_the_same() {
    let lab = recorded("lab.txt --army red-heap --army blue-sorted", 0);
    let told = lab
        .run("replay log")
        .status(0)
        .says("turn 117\n")
        .says("blue-sorted (1) wins after 117 turns.")
        .says(", has the advantage, and loses");
    assert_has(
        &lab.run("run lab.txt --army red-heap --army blue-sorted --seed 1 --watch")
            .status(0)
            .stdout,
        &told.stdout,
    );
    lab.write("windows", format!("\u{feff}{}\r\n", lab.read("log").replace('\n', "\r\n")));
    assert_eq!(lab.run("replay windows").stdout, told.stdout);
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    lab.write("marked", utf16(lab.read("windows")));
    assert_eq!(lab.run("replay marked").stdout, told.stdout);
    lab.write("bare", utf16(lab.read("log")));
    lab.run("replay bare").status(1).complains("bare is UTF-16 with no byte order mark");
    recorded("b.toml", 0).run("replay log").status(0).says("round 5\n  blue-sorted (0) places [");
}

#[test]
fn logs_that_end_in_a_fault_or_have_a_full_board_are_read_back() {
    recorded("lab.txt --army red-heap --army segfaults", 1)
        .run("replay log")
        .status(0)
        .says("segmentation fault");
    let lab = Lab::stock_and(&[]);
    for (armies, rules) in [
        (9, "neighbours = 4"),
        (7, "advantage = 'deploy-retreat'\nmax_strength = 1000"),
        (2, "max_turns = 2"),
    ] {
        lab.write(
            "board.txt",
            format!("Armies {armies} Map 4 9 hill 5 bog -2 Layout 3 {}", "4 hill bog ".repeat(3)),
        );
        lab.write("game.toml", format!("board.file = 'board.txt'\n[rules]\n{rules}"));
        lab.run("run game.toml --seed 1 --replay log").status(0);
        lab.run("replay log").status(0);
    }
}

#[test]
fn both_ways_to_a_page_give_one_file_with_no_markup_from_users() {
    let lab = recorded("lab.txt --army red-heap --army panics", 1);
    lab.run("run lab.txt --army red-heap --army panics --seed 1 --replay direct.HTML").status(1);
    lab.run("replay log --html later.html").status(0);
    let page = lab.read("later.html");
    assert!(
        page == lab.read("direct.HTML")
            && !page.contains("<b>")
            && page.matches("</script>").count() == 3
    );
    assert_has(&page, r"\u003cb>cheese\u003c/b>\u003c/script>");
    lab.run("replay log --html log").status(1).complains("will not be written over");
    lab.run("run lab.txt --replay lab.txt").status(1).complains("will not be written over");
    lab.run("replay later.html").status(1).complains("this is a web page");
}

#[test]
fn a_log_that_is_cut_newer_or_against_the_rules_gets_its_line_and_cause() {
    let lab = recorded("lab.txt --army red-heap --army blue-sorted", 0);
    let (text, events) = (lab.read("log"), lab.json_lines("log"));
    let is_refused = |log: &str, line: usize, cause: &str| {
        lab.write("bad", log);
        lab.run("replay bad --html page")
            .status(1)
            .complains(cause)
            .complains(&format!("--> bad:{line}\n"));
        assert!(!lab.path("page").exists());
    };
    let (battle, last) =
        (events.iter().position(|event| event["event"] == "battle").unwrap(), events.len() - 1);
    for (index, field, value, cause) in [
        (0, "format", json!(3), "from a newer engine"),
        (0, "layout", json!([["1", "1"]]), "each army must start on the board"),
        (0, "map", json!({"1": 1}), "the type \"5\" is not in the map"),
        (1, "to", json!([9, 9]), "[9, 9] is not a vacant neighbour"),
        (1, "army", json!(7), "army 0 should move next"),
        (1, "turn", json!(2), "this is for turn 2, but the game is on turn 1"),
        (2, "amount", json!(99), "the amount is 99, but the cell's value is"),
        (2, "recruits", json!([]), "recruits, each from 1 to 5"),
        (battle, "squads", json!([[9, 9, 9], [9, 9, 9]]), "the squads should be the armies' best"),
        (battle, "survivors", json!([[0, 0, 0], [0, 0, 0]]), "the survivors should be"),
        (battle, "counts", json!([0, 0]), "has fallen"),
        (battle, "event", json!("party"), "this line is not an event"),
        (1, "army", json!("a at line b"), "string \"a at line b\", expected usize\n"),
        (last, "victor", json!(0), "and victor 1"),
    ] {
        let mut changed = events.clone();
        changed[index][field] = value;
        is_refused(
            &changed.iter().map(Value::to_string).collect::<Vec<_>>().join("\n"),
            index + 1,
            cause,
        );
    }
    is_refused(&text[..text.len() - 9], last + 1, "cut short in the middle of this line");
    is_refused(&text.lines().take(9).collect::<Vec<_>>().join("\n"), 9, "it has no `end` event");
    is_refused(&format!("{text}{}", events[1]), last + 2, "the game has already ended");
    is_refused("{\"event\" 1}", 1, "it stops being JSON at column 10\n");
    is_refused("", 1, "the replay is empty");

    let rounds = recorded("b.toml", 0).read("log");
    is_refused(&rounds.replacen("\"points\":[", "\"points\":[1", 1), 2, "the points should be");
}

/// Each army's count and soldiers, and the board's count, after the last step of a log.
fn last_state(events: &[Value]) -> [Value; 3] {
    let (mut counts, mut squads, mut board_count) = (json!([0, 0]), [0; 2], json!(0));
    let seat = |army: &Value| army.as_u64().unwrap() as usize;
    for event in events {
        if event["event"] == "effect" {
            let army = seat(&event["army"]);
            counts[army] = event["count"].clone();
            squads[army] = (squads[army] + event["amount"].as_i64().unwrap()).max(0);
            board_count = event["board_count"].clone();
        } else if event["event"] == "battle" {
            for side in 0..2 {
                let army = seat(&event["armies"][side]);
                counts[army] = event["counts"][side].clone();
                squads[army] -= i64::from(event["squads"][side] != event["survivors"][side]);
            }
        }
    }
    [counts, json!(squads.map(|squads| 3 * squads)), board_count]
}

#[test]
fn the_summary_of_a_fault_is_the_last_state_in_its_replay() {
    let lab = Lab::stock_and(&["segfaults", "liar", "panics"]);
    let armies = ["segfaults", "liar", "panics"].into_iter().flat_map(|army| {
        [format!("--army red-heap --army {army}"), format!("--army {army} --army red-heap")]
    });
    let boards = ["aborts", "lies"].map(|flaw| {
        let hazard = if flaw == "lies" { "value + 1" } else { "std::process::abort()" };
        lab.write_crate(flaw, &BOARD_THAT_FAILS_LATE.replace("HAZARD", hazard));
        format!("--army red-heap --army blue-sorted --board ./{flaw}")
    });
    for lineup in armies.chain(boards) {
        let command = format!("run lab.txt {lineup} --seed 3 --replay log --json");
        let summary = lab.run(&command).status(1).json();
        let (armies, board) = (&summary["armies"], &summary["board"]);
        assert!(summary["ending"] == "fault" && board["count"] != 0, "{summary}");
        assert_eq!(
            [column(armies, "count"), column(armies, "soldiers"), board["count"].clone()],
            last_state(&lab.json_lines("log")),
            "{lineup}"
        );
    }
}

/// It fails for the second army of the third turn.
const BOARD_THAT_FAILS_LATE: &str = "
    use army_api::{CountingList, Map, MapBoard, Meter};
    pub struct Late(std::collections::HashMap<String, i64>, CountingList<()>);
    impl Map for Late {
        fn new(meter: &Meter) -> Self { Self(Default::default(), CountingList::new(meter)) }
        fn get(&mut self, key: &str) -> Option<i64> {
            self.1.push(());
            self.0.get(key).map(|&value| if self.1.len() == 6 { HAZARD } else { value })
        }
        fn put(&mut self, key: &str, value: i64) { self.0.insert(key.to_owned(), value); }
    }
    army_api::export! { board: MapBoard<Late> }";
