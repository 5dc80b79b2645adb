//! Runs cargo, and makes sense of what it says.

use super::{Cache, Unusable};
use crate::interrupt;
use anyhow::Context;
use serde_json::Value;
use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, io, thread};

const BUILD_MINUTES: u32 = 10;

/// `None` if there is no cargo.
pub static VERSION: LazyLock<Option<String>> =
    LazyLock::new(|| String::from_utf8(cargo().arg("--version").output().ok()?.stdout).ok());

pub enum Build {
    Library(PathBuf),
    CompileError(Unusable),
    OtherError(Unusable),
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Builds the crate in `folder`, which is in `cache`.
pub fn build(folder: &Path, cache: &Cache) -> anyhow::Result<Build> {
    // Files and not pipes, so that a stuck build script cannot hold the engine up.
    let (messages, log) = (folder.join(".messages"), folder.join(".log"));
    let create = |path| File::create(path).map_err(|error| cache.cannot_write(error));
    let child = cargo()
        .args(["build", "--release", "--lib", "--target-dir=.target"])
        .args(["--quiet", "--color=never", "--message-format=json"])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(create(&messages)?)
        .stderr(create(&log)?)
        .spawn()
        .context("cannot start cargo")?;
    if !ends_in_time(child)? {
        let reason = format!("did not finish building in {BUILD_MINUTES} minutes");
        let advice = "look for an endless loop in a build script or a constant";
        return Ok(Build::CompileError(Unusable::new(reason, advice)));
    }

    let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let log = read(&log)?.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
    let messages: Vec<Value> =
        read(&messages)?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    if let Some(file) = library_in(&messages) {
        return Ok(Build::Library(file.into()));
    }
    let diagnostics = messages.iter().map(|line| &line["message"]);
    let errors: Vec<&Value> = diagnostics.filter(|message| message["level"] == "error").collect();
    let in_full: String =
        errors.iter().take(3).filter_map(|error| error["rendered"].as_str()).collect();
    if [&log, &in_full].iter().any(|text| text.contains("No space left")) {
        return Err(cache.cannot_write(io::ErrorKind::StorageFull.into()).into());
    }
    Ok(match errors.first() {
        Some(first) => compilers_failure(first, in_full.trim_end()),
        None => cargos_failure(&log),
    })
}

fn ends_in_time(mut child: Child) -> anyhow::Result<bool> {
    // Counting ticks leaves out the time that a laptop was closed.
    for _ in 0..BUILD_MINUTES * 60 * 100 {
        if interrupt::check().is_err() {
            child.kill()?;
        }
        if child.try_wait()?.is_some() {
            interrupt::check()?;
            return Ok(true);
        }
        thread::sleep(Duration::from_millis(10));
    }
    child.kill()?;
    child.wait()?;
    Ok(false)
}

fn library_in(messages: &[Value]) -> Option<&str> {
    let ours = messages.iter().filter(|message| message["target"]["name"] == "plugin");
    let files = ours.filter_map(|message| message["filenames"].as_array()).flatten();
    files.filter_map(Value::as_str).find(|file| file.ends_with(env::consts::DLL_SUFFIX))
}

/// An error with no place in the source, such as the linker's, may be the machine's.
fn compilers_failure(error: &Value, in_full: &str) -> Build {
    let cause = error["message"].as_str().unwrap_or_default();
    let mut spans = error["spans"].as_array().into_iter().flatten();
    let primary = spans.find(|span| span["is_primary"] == true);
    match primary.and_then(|span| Some((span["file_name"].as_str()?, &span["line_start"]))) {
        Some((file, line)) => Build::CompileError(Unusable::new(
            format!("does not compile: {file}:{line}: {cause}"),
            format!("the compiler says:\n\n{in_full}"),
        )),
        None => Build::OtherError(Unusable::new(format!("cannot be built: {cause}"), in_full)),
    }
}

fn cargos_failure(log: &str) -> Build {
    let lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
    let start = lines.take(3).collect::<Vec<_>>().join(" ");
    let reason = format!("cannot be built: {}", start.trim_start_matches("error: "));
    Build::OtherError(Unusable::new(reason, log.trim()))
}
