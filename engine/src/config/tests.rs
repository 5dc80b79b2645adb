use super::*;

fn parse(name: &str, text: &str) -> Result<Config, String> {
    Config::parse(&Source::new(name, text), None).map_err(|problems| problems.to_string())
}

#[test]
fn both_formats_and_every_spelling_of_a_number_give_one_game() {
    let plain =
        parse("a.txt", "Armies 2 Map 5 5 forest -3 2.5 0 Layout 2 5 forest 2.5 5").unwrap().game;
    for (name, text) in [
        (
            "a.txt",
            "# ours\nARMIES 2.0\nmap:\nFOREST\t−3\n05 +5\n5.0 5\n2.50 -0\nLayout\u{a0}2\n5. Forest\n02.5 +5 # end",
        ),
        (
            "a.toml",
            "[board]\nmap = { 5.0 = 5, forest = -3, '2.5' = 0 }\nlayout = [[5, 'forest'], [2.5, 5.0]]",
        ),
        (
            "<stdin>",
            "board.layout = [['05', 'forest'], ['2.5', 0x5]]\n[board.map]\nforest = -3.0\n2.5 = 0\n5 = 5",
        ),
    ] {
        assert_eq!(parse(name, text).unwrap().game, plain, "{text}");
    }
}

/// Each case in the file is a name, the input, a line of dashes and the errors.
#[test]
fn bad_input_gets_its_place_cause_and_remedy() {
    let cases: Vec<&str> = include_str!("bad_input.txt").split("=== ").skip(1).collect();
    assert!(cases.len() > 20);
    for case in cases {
        let (name, case) = case.split_once('\n').unwrap();
        let (input, expected) = case.split_once("---\n").unwrap();
        assert_eq!(
            format!("error: {}", parse(name, input).unwrap_err()),
            expected.trim_end(),
            "{input}"
        );
    }
}

#[test]
fn a_game_that_is_written_out_reads_back_the_same() {
    let battle = "[rules]\nneighbours = 4\nadvantage = 'deploy-retreat'\n[board]\nmap = { '2.5' = 1, 'A \"b\"' = -2 }\nlayout = [[2.5]]";
    for text in [battle, "game = 'blotto'\nblotto.values = [3, 1]"] {
        let game = parse("a.toml", text).unwrap().game;
        assert_eq!(parse("b.toml", &report::game_toml::to_toml(&game, false)).unwrap().game, game);
    }
}
