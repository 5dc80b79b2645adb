//! `--watch` in a real pseudo-terminal.

use crate::lab::{ENGINE, Lab, kept};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use serde_json::Value;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    engine: Box<dyn Child + Send + Sync>,
    screen: Arc<Mutex<vt100::Parser>>,
    first_settings: String,
    _lab: Lab,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn command(lab: &Lab, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(ENGINE);
    command.args(arguments.split(' '));
    command.cwd(lab.path(""));
    command.env("ENGINE_CACHE", kept("cache"));
    command.env("TERM", "xterm");
    command
}

impl Terminal {
    fn running(arguments: &str) -> Self {
        Self::running_in(Lab::stock_and(&[]), arguments)
    }

    fn running_in(lab: Lab, arguments: &str) -> Self {
        let pair = native_pty_system().openpty(size(24, 80)).unwrap();
        let command = command(&lab, arguments);
        let first_settings = format!("{:?}", pair.master.get_termios());
        let screen = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, shown) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&screen));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                shown.lock().unwrap().process(&bytes[..length]);
            }
        });
        let (engine, keyboard) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.take_writer().unwrap());
        Self { master: pair.master, keyboard, engine, screen, first_settings, _lab: lab }
    }

    /// Watching the main job's game, paused before its first turn.
    fn paused() -> Self {
        let mut terminal =
            Self::running("run lab.txt --army red-heap --army blue-sorted --seed 1 --watch");
        terminal.shows("q quit");
        terminal.press(&"b".repeat(117));
        terminal.shows("turn 0 of 117, paused");
        terminal
    }

    /// Watching a lab's `log`, paused at a turn.
    fn at_turn(lab: Lab, turn: u64) -> Self {
        let mut terminal = Self::running_in(lab, "replay log --watch");
        terminal.shows("q quit");
        terminal.press(&format!("{}{}", "B".repeat(100), "N".repeat(turn as usize)));
        terminal.wait_for(|screen| {
            let text = screen.contents();
            text.starts_with(&format!("turn {turn} of")) && text.contains("paused")
        });
        terminal
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    fn wait_for(&self, is_ready: impl Fn(&vt100::Screen) -> bool) {
        for _ in 0..3000 {
            if is_ready(self.screen.lock().unwrap().screen()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("the screen stayed as:\n{}", self.screen.lock().unwrap().screen().contents());
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        self.wait_for(|screen| screen.contents().contains(words));
    }

    fn resize(&self, rows: u16, columns: u16) {
        self.screen.lock().unwrap().screen_mut().set_size(rows, columns);
        self.master.resize(size(rows, columns)).unwrap();
    }

    #[track_caller]
    fn ends_restored(&mut self, status: u32) {
        assert_eq!(self.engine.wait().unwrap().exit_code(), status);
        self.wait_for(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.first_settings);
    }
}

#[test]
fn it_pauses_steps_and_quits_to_the_summary() {
    let mut terminal = Terminal::paused();
    terminal.shows("[0] red-heap: 0 soldiers, count 0");
    terminal.press("n\x1b[C");
    terminal.shows("turn 2 of 117, paused");
    terminal.shows("blue-sorted (1) recruits [");
    terminal.press("q");
    terminal.ends_restored(0);
    terminal.shows("Total count: 44,634");
}

#[test]
fn it_copes_with_a_tiny_window_and_plays_to_the_end() {
    let mut terminal = Terminal::paused();
    for (rows, columns, words) in [(2, 4, "q qu"), (3, 14, "turn 0 of 117"), (50, 200, "+ - speed")]
    {
        terminal.resize(rows, columns);
        terminal.shows(words);
    }
    terminal.press("+++ ");
    terminal.ends_restored(0);
    terminal.shows("blue-sorted wins after 117 turns (seed 1).");
}

#[test]
fn a_land_keeps_its_name_and_ten_armies_are_all_listed() {
    let lab = Lab::stock_and(&["wild-lands"]);
    let layout = ["['plague', 'plague', 'plague', 'plague']"; 4].join(",");
    lab.write("game.toml", format!("[board]\neffects = 'wild-lands'\nmap = {{}}\nlayout = [{layout}]\n[rules]\nmax_turns = 200\ngarrison = 1000"));
    lab.run(&format!("run game.toml --seed 1 --replay log{}", " --army red-heap".repeat(10)))
        .status(0);
    let terminal = Terminal::at_turn(lab, 0);
    terminal.wait_for(|screen| screen.contents().matches(" plague").count() == 6);
    terminal.shows("[9] red-heap: 3,000 soldiers");
    terminal.resize(20, 80);
    terminal.shows("and 4 more");
}

#[test]
fn a_meeting_is_told_in_a_sentence_for_each_side() {
    let lab = Lab::stock_and(&[]);
    lab.write("game.toml", "board.file = 'lab.txt'\n[rules]\ngarrison = 100\nskirmishes = 8");
    lab.run("run game.toml --seed 1 --replay log --army red-heap --army green-leftist").status(0);
    let log = lab.json_lines("log");
    let battles: Vec<_> = log.iter().filter(|event| event["event"] == "battle").collect();
    let meeting = &battles[..8];
    let cost = |battle: &Value, side: usize| battle["costs"][side].as_f64().unwrap();
    let living = |key: &str| {
        let squads = meeting.iter().flat_map(|battle| battle[key][1].as_array().unwrap());
        squads.filter(|&strength| strength != 0).count()
    };
    let sentence = format!(
        "8 skirmishes: green-leftist (1) has the advantage in {} at a mean cost of {:.2}, and loses {} soldier",
        meeting.iter().filter(|battle| cost(battle, 1) < cost(battle, 0)).count(),
        meeting.iter().map(|battle| cost(battle, 1)).sum::<f64>() / 8.0,
        living("squads") - living("survivors"),
    );
    let told = lab.run("replay log").status(0).says(&sentence).stdout;
    assert_eq!(told.matches("skirmishes: ").count(), battles.len() / 4);

    // It is longer than the window is wide.
    Terminal::at_turn(lab, meeting[0]["turn"].as_u64().unwrap()).wait_for(|screen| {
        screen.contents().split_whitespace().collect::<Vec<_>>().join(" ").contains(&sentence)
    });
}

#[test]
fn ctrl_c_and_a_kill_restore_the_terminal() {
    let mut terminal = Terminal::paused();
    terminal.press("\x03");
    terminal.ends_restored(130);

    let mut terminal = Terminal::paused();
    crate::lab::succeed(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", terminal.engine.process_id().unwrap())]),
    );
    terminal.ends_restored(130);
}

#[test]
fn it_ends_when_its_terminal_is_closed() {
    let lab = Lab::stock_and(&[]);
    lab.run("run lab.txt --army red-heap --army blue-sorted --seed 1 --replay log").status(0);
    let pair = native_pty_system().openpty(size(24, 80)).unwrap();
    let mut engine = pair.slave.spawn_command(command(&lab, "replay log --watch")).unwrap();
    // The first byte drawn shows that the engine has taken the terminal over.
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0]).unwrap();
    drop(pair);
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        engine.try_wait().unwrap().is_some()
    });
    if !has_ended {
        crate::lab::succeed(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -9 {}", engine.process_id().unwrap())]),
        );
    }
    assert!(has_ended);
}

#[test]
fn the_standings_fit_the_terminal() {
    let mut terminal = Terminal::running("tournament --seed 1 --games 20");
    terminal.ends_restored(0);
    terminal.shows("The standings and");
    terminal.wait_for(|screen| !(0..24).any(|row| screen.row_wrapped(row)));
}
