//! The process that reads a workbook from its standard input, and the call that starts it.

use super::{Worksheet, cells};
use std::io::{self, BufWriter, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

/// The first argument of an engine that is to be that process.
pub const ARGUMENT: &str = "--read-workbook";
const MOST_SECONDS: u64 = 60;
const MOST_MIB: u64 = 512;
/// Its exit status when its time is up.
const LATE: i32 = 75;

type Answer = Result<Vec<Worksheet>, String>;

pub(super) fn sheets(bytes: &[u8]) -> Answer {
    let run = || {
        let mut command = Command::new(env::current_exe()?);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        // If it stops reading, it has failed, and its status says how.
        let _ = child.stdin.take().map(|mut input| input.write_all(bytes));
        child.wait_with_output()
    };
    let ran = run().map_err(|error| format!("cannot start the workbook's reader: {error}"))?;
    serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| {
        Err(if ran.status.code() == Some(LATE) {
            format!("the workbook takes more than the limit of {MOST_SECONDS} seconds to read")
        } else {
            format!(
                "the workbook is damaged, or needs more than the limit of {MOST_MIB} MiB of memory"
            )
        })
    })
}

pub fn serve() -> anyhow::Result<()> {
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(MOST_SECONDS));
        process::exit(LATE);
    });
    #[cfg(target_os = "linux")]
    limit_memory()?;
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let answer: Answer = cells::sheets(&bytes);
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, &answer)?;
    Ok(out.flush()?)
}

/// Past the limit the process aborts, and leaves no core file.
#[cfg(target_os = "linux")]
fn limit_memory() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, most) in [(Resource::Core, 0), (Resource::Data, MOST_MIB << 20)] {
        let most = Some(getrlimit(resource).current.map_or(most, |lower| lower.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}
