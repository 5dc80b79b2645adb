//! `--watch` in a real pseudo-terminal.

use crate::lab::{ENGINE, Lab, kept};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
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

impl Terminal {
    fn running(arguments: &str) -> Self {
        let (lab, pair) = (Lab::stock_and(&[]), native_pty_system().openpty(size(24, 80)).unwrap());
        let mut command = CommandBuilder::new(ENGINE);
        command.args(arguments.split(' '));
        command.cwd(lab.path(""));
        command.env("ENGINE_CACHE", kept("cache"));
        command.env("TERM", "xterm");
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
fn the_standings_fit_the_terminal() {
    let mut terminal = Terminal::running("tournament --seed 1 --games 20");
    terminal.ends_restored(0);
    terminal.shows("The gradebook");
    terminal.wait_for(|screen| !(0..24).any(|row| screen.row_wrapped(row)));
}
