//! Reads a replay, and refuses one that is cut, is newer or breaks the rules.

use super::{FORMAT, Playback, Replay, Start};
use crate::event::Event;
use notice::problem::{Problem, from_newer_engine};
use notice::text::shorten;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::error::Category;

/// About a million turns between two armies.
pub const MOST_BYTES: u64 = 512 << 20;

const RECORD_AGAIN: &str = "record the game again with `engine run --replay`";

pub fn parse(name: &str, text: &str) -> Result<Replay, Problem> {
    let problem = |line: usize, cause: String| {
        Problem::new(cause).at(format!("{name}:{line}")).help(RECORD_AGAIN)
    };
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (mut number, first) =
        lines.next().ok_or_else(|| problem(1, "the replay is empty".into()))?;
    if first.trim_start().starts_with('<') {
        return Err(problem(number, "this is a web page, and not a log".into())
            .help("open it in a browser"));
    }
    let header: Value = from_line(first).map_err(|cause| problem(number, cause))?;
    match header["format"].as_u64().filter(|_| header["event"] == "start") {
        Some(format) if (1..=u64::from(FORMAT)).contains(&format) => {}
        Some(newer) if newer > u64::from(FORMAT) => {
            let cause = format!("this replay {}", from_newer_engine(newer, FORMAT));
            return Err(problem(number, cause).help("upgrade the engine"));
        }
        _ => {
            let cause = "it does not begin with a `start` event of a known format";
            return Err(problem(number, format!("this is not a replay: {cause}")));
        }
    }
    let start: Start = serde_json::from_value(header)
        .map_err(|error| problem(number, format!("the start is not valid: {error}")))?;
    let breaks_rules =
        |line: usize, cause: String| problem(line, format!("the replay breaks the rules: {cause}"));
    let mut replay = Replay::new(start).map_err(|cause| breaks_rules(number, cause))?;

    let (mut playback, mut events) = (Playback::new(&replay), Vec::new());
    for (line_number, line) in lines {
        number = line_number;
        let event: Event = from_line(line).map_err(|cause| problem(number, cause))?;
        playback.apply(&event).map_err(|cause| breaks_rules(number, cause))?;
        events.push(event);
    }
    if !playback.is_over {
        return Err(problem(number, "the replay is cut short: it has no `end` event".into()));
    }
    replay.events = events;
    Ok(replay)
}

fn from_line<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    serde_json::from_str(line).map_err(|error| match error.classify() {
        Category::Eof => "the replay is cut short in the middle of this line".to_owned(),
        Category::Syntax | Category::Io => {
            format!("this line is not an event: it stops being JSON at column {}", error.column())
        }
        Category::Data => {
            // By way of a value, the cause comes without a misleading "line 1".
            let placeless = serde_json::from_str(line).and_then(serde_json::from_value::<T>).err();
            let cause = placeless.unwrap_or(error).to_string();
            format!("this line is not an event: {}", shorten(&cause, 200))
        }
    })
}
