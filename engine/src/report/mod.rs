//! Results as people and scripts read them.

pub mod anonymous;
pub mod board_comparison;
mod board_ranking;
pub mod checks;
pub mod comparison;
pub mod contest;
pub(crate) mod csv;
mod deciding_operation;
mod equilibrium;
mod faults;
mod folder;
pub mod game;
mod gradebook;
pub mod narration;
pub(crate) mod page;
pub mod plugins;
mod save;
mod scores;
mod standings;
pub(crate) mod table;
mod tournament_page;
pub mod viewer;
pub mod watch;

pub use folder::{check_out_folder, make_provisional, publish};
pub use save::{refuse_to_replace, save};

use serde_json::{Value, json};
use std::io::{self, Write};

/// A result with a form for people and a form for scripts.
pub trait Report {
    fn text(&self) -> String;
    /// An object. `document` adds the format's version.
    fn json(&self) -> Value;

    /// Whether its counts are instructions.
    fn is_sealed(&self) -> bool {
        false
    }

    fn document(&self) -> String {
        let mut head = json!({ "format": 1 });
        if self.is_sealed() {
            head["sealed"] = true.into();
        }
        format!("{:#}\n", merged(head, self.json()))
    }

    fn print(&self, as_json: bool) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        let text = if as_json { self.document() } else { self.text() };
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            // A reader that has left must not turn a failed check or a fault into exit status 0.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }
}

/// One object with the fields of two.
fn merged(mut first: Value, second: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (first.as_object_mut(), second) {
        fields.extend(more);
    }
    first
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn percent_range([low, high]: [f64; 2]) -> String {
    format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high)
}
