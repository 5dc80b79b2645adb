//! Runs a student's own command, such as `make`, where it can reach nothing but its folder.
//!
//! The engine starts itself as a keeper, which puts the `walls` around the command, and watches all
//! that it starts. `docs/safety.md` says what that stops.

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod keeper;
#[cfg(target_os = "linux")]
mod walls;

use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub const ARGUMENT: &str = "__jail";
pub const MOST_PROCESSES: usize = 32;
pub const MOST_MEMORY_MIB: u64 = 768;
pub const MOST_DISK_MIB: u64 = 128;
/// For any one file, and so for its output.
pub const MOST_FILE_MIB: u64 = 32;
/// The files in its folder that it reads from and prints to.
pub const STREAMS: [&str; 3] = [".stdin", ".stdout", ".stderr"];

#[derive(Serialize, Deserialize)]
pub struct Order {
    /// The first is the program's path.
    pub words: Vec<String>,
    pub folder: PathBuf,
    pub environment: Vec<(String, String)>,
    /// What else it may read and run.
    pub readable: Vec<PathBuf>,
    /// Of processor time, and of sleep.
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    OutOfTime,
    /// It passed this limit, which reads on from "it".
    Over(String),
    /// The machine gave it too little time to tell.
    Starved,
}

impl Order {
    /// With its folder, its environment and its streams, and no walls.
    pub fn command(&self, mut command: Command) -> std::io::Result<Command> {
        let [input, output, errors] = STREAMS.map(|name| self.folder.join(name));
        command.current_dir(&self.folder).env_clear().envs(self.environment.iter().cloned());
        command
            .stdin(std::fs::File::open(input)?)
            .stdout(std::fs::File::create(output)?)
            .stderr(std::fs::File::create(errors)?);
        Ok(command)
    }

    /// The error says why this system cannot.
    pub fn run(&self) -> anyhow::Result<Ending> {
        let mut keeper = Command::new(crate::os::own_executable()?);
        keeper
            .arg(ARGUMENT)
            .arg(serde_json::to_string(self)?)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let said = crate::os::spawn_worker(&mut keeper)?.wait_with_output()?;
        notice::interrupt::check()?;
        let cause = || {
            String::from_utf8_lossy(&said.stderr).trim().trim_start_matches("error: ").to_owned()
        };
        serde_json::from_slice(&said.stdout)
            .map_err(|_| anyhow::anyhow!("a command could not be confined: {}", cause()))
    }
}

/// The keeper's `main`.
#[cfg(target_os = "linux")]
pub fn serve() -> anyhow::Result<()> {
    crate::os::end_with_parent();
    let order = serde_json::from_str(&std::env::args().nth(2).unwrap_or_default())?;
    println!("{}", serde_json::to_string(&keeper::keep(Box::leak(order))?)?);
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn serve() -> anyhow::Result<()> {
    anyhow::bail!("only Linux has the means")
}
