//! `--watch`: a replay animated in the terminal.

mod frame;
mod screen;

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use games::event::Event;
use games::replay::{Playback, Replay};
use notice::interrupt::Interrupted;
use screen::Screen;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// Turns a second.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 30, 300, 3000];
const FIRST_SPEED: usize = 3;
const MOST_FRAMES_A_SECOND: u32 = 30;
/// How long the last turn stays up.
const CURTAIN: Duration = Duration::from_millis(1500);

/// Without a terminal it prints the turns as text.
pub fn show(replay: &Replay) -> anyhow::Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    match (io::stdout().is_terminal() && !is_dumb).then(Screen::enter) {
        Some(Ok(screen)) => Viewing::new(replay).run(&screen),
        _ => Ok(report::narration::write(replay, std::io::stdout().lock())?),
    }
}

/// So that Caps Lock changes nothing.
fn lower_case(key: KeyCode) -> KeyCode {
    key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()))
}

struct Viewing<'a> {
    replay: &'a Replay,
    playback: Playback<'a>,
    /// How many of the events have been played.
    played: usize,
    speed: usize,
    is_paused: bool,
}

impl<'a> Viewing<'a> {
    fn new(replay: &'a Replay) -> Self {
        Self {
            replay,
            playback: Playback::new(replay),
            played: 0,
            speed: FIRST_SPEED,
            is_paused: false,
        }
    }

    fn run(mut self, screen: &Screen) -> anyhow::Result<()> {
        let (mut advanced_at, mut is_stale) = (Instant::now(), true);
        loop {
            screen.check_signals()?;
            if std::mem::take(&mut is_stale) {
                screen.draw(|columns, rows| frame::lines(&self, columns, rows))?;
            }
            let frames_a_second = SPEEDS[self.speed].min(MOST_FRAMES_A_SECOND);
            let wait = if self.playback.is_over {
                CURTAIN
            } else {
                Duration::from_secs(1) / frames_a_second
            };
            if event::poll(Duration::from_millis(10))? {
                is_stale = true;
                if let event::Event::Key(key) = event::read()?
                    && key.kind != KeyEventKind::Release
                {
                    match lower_case(key.code) {
                        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                            return Err(Interrupted.into());
                        }
                        KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                        code => self.press(code),
                    }
                }
            } else if !self.is_paused && advanced_at.elapsed() >= wait {
                if self.playback.is_over {
                    return Ok(());
                }
                self.seek(self.playback.turn + u64::from(SPEEDS[self.speed] / frames_a_second));
                (advanced_at, is_stale) = (Instant::now(), true);
            }
        }
    }

    fn press(&mut self, key: KeyCode) {
        let turn = self.playback.turn;
        match key {
            KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('n' | 's' | '.') | KeyCode::Right => self.step_to(turn + 1),
            KeyCode::Char('b' | ',') | KeyCode::Left => self.step_to(turn.saturating_sub(1)),
            _ => {}
        }
    }

    fn step_to(&mut self, turn: u64) {
        self.is_paused = true;
        self.seek(turn);
    }

    fn seek(&mut self, turn: u64) {
        if turn < self.playback.turn {
            (self.playback, self.played) = (Playback::new(self.replay), 0);
        }
        for event in
            self.replay.events[self.played..].iter().take_while(|event| event.turn() <= turn)
        {
            self.playback.apply(event).expect("the replay was checked when it was read");
            self.played += 1;
        }
    }

    fn this_turn(&self) -> &[Event] {
        let so_far = &self.replay.events[..self.played];
        &so_far[so_far.partition_point(|event| event.turn() < self.playback.turn)..]
    }
}
