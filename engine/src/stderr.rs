//! Everything that is not a result: progress, warnings and errors.

use console::style;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use notice::text::printable_lines;
use notice::{Listener, Notice, Notices, Progress};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;

/// Lines are printed through this, so that they never land in the middle of a bar.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints what the lower layers have to tell.
pub const NOTICES: Notices = Notices(&Terminal);

struct Terminal;

impl Listener for Terminal {
    fn hear(&self, notice: Notice) {
        match notice {
            Notice::Note(text) => note(text),
            Notice::Warning(text) => warning(text),
        }
    }

    fn progress(&self, total: u64, unit: &'static str) -> Progress {
        let bar = progress(total, unit);
        Box::new(move |more| bar.inc(more))
    }
}

pub fn note(message: impl Display) {
    print("", message);
}

pub fn warning(message: impl Display) {
    print(format_args!("{} ", style("warning:").for_stderr().yellow().bold()), message);
}

pub fn error(message: impl Display) {
    print(format_args!("{} ", style("error:").for_stderr().red().bold()), message);
}

fn print(label: impl Display, message: impl Display) {
    let line = format!("{label}{}\n", printable_lines(&message.to_string()));
    // With standard error closed there is nobody to tell, and the work should go on.
    let _ = BARS.suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(total: u64, unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
    BARS.add(bar.with_message(unit))
}

/// For work of unknown length. It too shows only on a terminal.
pub fn spinner(message: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid");
    let spinner = BARS.add(
        ProgressBar::new_spinner()
            .with_style(style)
            .with_message(message)
            .with_finish(ProgressFinish::AndClear),
    );
    spinner.enable_steady_tick(std::time::Duration::from_millis(200));
    spinner
}
