//! The terminal, taken over for as long as a `Screen` lives.

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use notice::interrupt::{self, Interrupted};
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Screen {
    must_end: Arc<AtomicBool>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        // A signal must wait for the terminal to be restored.
        interrupt::defer();
        let screen = Self { must_end: Arc::default() };
        terminal::enable_raw_mode()?;
        // SIGHUP is left to end the process: crossterm would poll a closed terminal for ever.
        #[cfg(unix)]
        for signal in [libc::SIGTERM, libc::SIGQUIT] {
            signal_hook::flag::register(signal, Arc::clone(&screen.must_end))?;
        }
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(screen)
    }

    pub fn check_signals(&self) -> Result<(), Interrupted> {
        if self.must_end.load(Relaxed) { Err(Interrupted) } else { interrupt::check() }
    }

    /// `lines` is given the columns and rows that there are now.
    pub fn draw(&self, lines: impl FnOnce(usize, usize) -> Vec<String>) -> io::Result<()> {
        let (columns, rows) = terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 0)
            .unwrap_or((80, 24));
        let lines = lines(columns.into(), rows.into());
        // One write for a whole frame keeps it from flickering.
        let mut frame = Vec::new();
        for row in 0..rows {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            queue!(
                frame,
                MoveTo(0, row),
                Clear(ClearType::CurrentLine),
                Print(console::truncate_str(line, columns.into(), ""))
            )?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If these fail, the terminal has gone.
        let _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
