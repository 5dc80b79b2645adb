//! The real `Blotto` binary.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::io::{self, Read};
use std::process::{Command, Stdio};

const EXAMPLE: &str = "P1,2,2,2,3\nP2,3,3,2,1\nP3,2,2,5,0\n\nP1 P2\nP1 P3\nP2 P3\n";
const RESULTS: &str = "P1 5.5 - P2 4.5\nP1 5.5 - P3 4.5\nP2 7.0 - P3 3.0\n";

/// The exit status, standard output and standard error.
fn blotto(values: &str, mut input: impl Read + Send) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_Blotto"));
    command
        .args(values.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || io::copy(&mut input, &mut stdin));
        child.wait_with_output().unwrap()
    });
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn assert_scores(values: &str, input: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(blotto(values, input.as_ref()), (0, expected.to_owned(), String::new()));
}

#[test]
fn valid_input_gives_the_handouts_output() {
    assert_scores("1 2 3 4", EXAMPLE, RESULTS);
    assert_scores("1", "\n", "");
    assert_scores("1", "A,1\n\n", "");
    assert_scores(
        "3",
        "A,1\nB,1\n\nB A\nA B\nB A\n",
        "B 1.5 - A 1.5\nA 1.5 - B 1.5\nB 1.5 - A 1.5\n",
    );
    assert_scores("+1 002", "A,+3,-0\nB,000,0000000000000000000003\n\nA B\n", "B 2.0 - A 1.0\n");
    let (plain, accented) = ("x".repeat(31), "é".repeat(31));
    assert_scores(
        "1 2",
        format!("{plain},1,0\n{accented},0,1\n\n{plain} {accented}\n"),
        &format!("{accented} 2.0 - {plain} 1.0\n"),
    );
}

#[test]
fn totals_and_scores_beyond_32_bits_are_exact() {
    let input = "A,M,M,M,M,0\nB,M,M,M,0,M\n\nA B\n".replace('M', "2147483647");
    assert_scores(
        "2147483647 2147483647 2147483647 1 2147483647",
        input,
        "B 5368709117.5 - A 3221225471.5\n",
    );
}

#[test]
fn a_file_gives_the_same_result_however_it_was_saved() {
    let windows = format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"));
    for text in [
        &windows,
        &EXAMPLE.replace('\n', "\r"),
        &EXAMPLE.replace('\n', " \t\n"),
        &format!("{EXAMPLE}\n \n"),
        EXAMPLE.trim_end(),
    ] {
        assert_scores("1 2 3 4", text, RESULTS);
    }
    assert_scores(
        "1 2 3 4",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        RESULTS,
    );
}

#[test]
fn invalid_input_gets_its_line_and_cause() {
    // Long enough on both sides for the bad matchups to be met in a batch.
    let among_matchups = |line: &str| format!("A,1,0\nB,0,1\n\n{0}{line}\n{0}", "A B\n".repeat(96));
    for (input, message) in [
        (
            format!("{},1,1\n", "x".repeat(32)),
            "line 1: the id \"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\" is longer than 31 characters",
        ),
        (",1,1\n".into(), "line 1: the id is empty"),
        ("A,1,1\nB,2,0\nA,0,2\n".into(), "line 3: the id \"A\" is already used on line 1"),
        ("A,1,1\nB,2,0\nA B\n".into(), "line 3: the id \"A B\" has white space in it"),
        (
            "A,1\n".into(),
            "line 1: \"A\" has counts for 1 battlefields, but the command line gives 2",
        ),
        ("A,1,1,1\n".into(), "line 1: \"A\" has counts for 3 battlefields"),
        ("A,3,-1\n".into(), "line 1: the count for battlefield 2, \"-1\", is negative"),
        ("A,1x,1\n".into(), "line 1: the count for battlefield 1, \"1x\", is not a whole number"),
        ("A,,1\n".into(), "line 1: the count for battlefield 1, \"\", is empty"),
        (
            "A,2147483648,1\n".into(),
            "line 1: the count for battlefield 1, \"2147483648\", is above 2,147,483,647",
        ),
        ("A,0,0\n".into(), "line 1: \"A\" places no units"),
        (
            "A,1,1\nB,1,2\n".into(),
            "line 2: \"B\" places 3 units, but the player on line 1 places 2",
        ),
        ("\nA,1,1\n".into(), "line 2: \"A,1,1\" has commas, but it stands among the matchups"),
        (among_matchups("A C\x1b"), "line 100: no player has the id \"C\\u{1b}\""),
        (among_matchups("a B"), "line 100: no player has the id \"a\""),
        (among_matchups("B B"), "line 100: \"B\" is matched against itself"),
        (among_matchups("A"), "line 100: a matchup needs 2 ids, but \"A\" has 1"),
        (among_matchups("A B A"), "line 100: a matchup needs 2 ids, but \"A B A\" has 3"),
    ] {
        let (status, printed, complaint) = blotto("1 2", input.as_bytes());
        assert!(status == 1 && complaint.starts_with(&format!("error: {message}")), "{complaint}");
        assert_eq!(printed.lines().count(), if message.starts_with("line 100") { 96 } else { 0 });
    }
}

#[test]
fn a_bad_line_far_into_the_input_keeps_its_number_and_all_before_it() {
    let start = format!("A,1\r\nB,1\r\n\r\n{}A C\r\n", "A B\r\n".repeat(200_000));
    let (status, printed, complaint) = blotto("1", start.as_bytes().chain(io::repeat(b'\n')));
    assert!(status == 1 && complaint.starts_with("error: line 200004: no player"), "{complaint}");
    assert_eq!(printed.lines().count(), 200_000);
}

#[test]
fn an_endless_line_is_refused() {
    for (start, line) in [("", 1), ("A,1\nB,1\n\nA ", 4)] {
        let (status, _, complaint) = blotto("1", start.as_bytes().chain(io::repeat(b'B')));
        assert!(
            status == 1
                && complaint.starts_with(&format!("error: line {line}: the line is longer than")),
            "{complaint}"
        );
    }
}

#[test]
fn bad_arguments_exit_2() {
    for values in ["", "0", "1 -2", "1.5", "two", "2147483648"] {
        let (status, _, complaint) = blotto(values, EXAMPLE.as_bytes());
        assert!(
            status == 2 && complaint.contains("usage: Blotto VALUE..."),
            "{values}: {complaint}"
        );
    }
}

#[test]
fn random_input_agrees_with_a_plain_scorer() {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    for (battlefields, most_value, most_units) in
        [(1, 9, 9), (10, 10, 20), (17, 100, 3), (4, 9000, 300), (300, 2_000_000_000, 2_000_000_000)]
    {
        let values: Vec<u32> =
            (0..battlefields).map(|_| chance.random_range(1..=most_value)).collect();
        let mut units: Vec<u32> =
            (0..battlefields).map(|_| chance.random_range(1..=most_units)).collect();
        let join = |numbers: &[u32], by: &str| {
            numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(by)
        };
        let (mut input, mut expected, mut players) = (String::new(), String::new(), Vec::new());
        for player in 0..90 {
            units.shuffle(&mut chance);
            players.push((
                format!("{}{player}", ["x", "é", "!"][player % 3].repeat(player / 3)),
                units.clone(),
            ));
            input += &format!("{},{}\n", players[player].0, join(&units, ","));
        }
        input += "\n";
        for _ in 0..9000 {
            let first = chance.random_range(0..90);
            let pair = [&players[first], &players[(first + chance.random_range(1..90)) % 90]];
            input += &format!(
                "{} {}{}",
                pair[0].0,
                pair[1].0,
                ["\n", "\n", "\r\n", " \n"][chance.random_range(0..4)]
            );
            let share = |side: usize, field: usize| {
                (1.0 + pair[side].1[field].cmp(&pair[1 - side].1[field]) as i8 as f64) / 2.0
            };
            let mut sides = [0, 1].map(|side| {
                (
                    &pair[side].0,
                    (0..battlefields)
                        .map(|field| f64::from(values[field]) * share(side, field))
                        .sum::<f64>(),
                )
            });
            sides.sort_by(|a, b| b.1.total_cmp(&a.1));
            expected +=
                &format!("{} {:.1} - {} {:.1}\n", sides[0].0, sides[0].1, sides[1].0, sides[1].1);
        }
        assert_scores(&join(&values, " "), input, &expected);
    }
}
