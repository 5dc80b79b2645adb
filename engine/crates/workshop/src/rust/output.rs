//! What rustc or cargo said, and whether a failure is plainly the author's.

use crate::Unusable;
use crate::build::Failure;
use crate::build::tether;
use crate::cache::cannot_write;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::{Artifact, Message};
use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

/// How rustc, LLVM and C++ each say that an allocation was refused. A machine that is short of
/// memory kills the compiler instead.
const REFUSED_MEMORY: [&str; 4] =
    ["memory allocation of", "allocate more memory than", "out of memory", "bad_alloc"];

/// Runs a tool in `folder`. If it is cargo, this returns what it made.
pub fn of(
    mut tool: Command,
    folder: &Path,
    limit: Duration,
) -> anyhow::Result<Result<Vec<Artifact>, Failure>> {
    // A file and not a pipe, so that a stuck build script cannot hold the engine up.
    let path = folder.join(".log");
    let log = File::create(&path).map_err(|error| cannot_write(folder, &error))?;
    // A killed tool's temporary files then go with the folder.
    tool.env("TMPDIR", folder).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    let Some(exit) = tether::run(&mut tool, limit)? else {
        return Ok(Err(Failure::timed_out(
            limit,
            "an endless loop in a build script or a constant",
        )));
    };

    let (mut artifacts, mut errors, mut other_lines) = (Vec::new(), Vec::new(), String::new());
    for message in Message::parse_stream(String::from_utf8_lossy(&fs::read(path)?).as_bytes()) {
        match message? {
            Message::CompilerArtifact(artifact) => artifacts.push(artifact),
            Message::CompilerMessage(from_cargo) => errors.push(from_cargo.message),
            Message::TextLine(line) => match serde_json::from_str(&line) {
                Ok(from_rustc) => errors.push(from_rustc),
                Err(_) => other_lines += &(line + "\n"),
            },
            _ => {}
        }
    }
    if exit.success() {
        return Ok(Ok(artifacts));
    }
    errors.retain(|error| error.level == DiagnosticLevel::Error);
    let other_lines = other_lines.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
    Ok(Err(failure(&errors, other_lines.trim(), exit)))
}

fn failure(errors: &[Diagnostic], other_lines: &str, exit: ExitStatus) -> Failure {
    let is_refusal = |text: &str| REFUSED_MEMORY.iter().any(|words| text.contains(words));
    let mut said = errors.iter().flat_map(|error| &error.rendered).map(String::as_str);
    if is_refusal(other_lines) || said.any(|text| text.contains(REFUSED_MEMORY[1])) {
        return Failure::out_of_memory(
            "a huge array or constant, or a macro that expands without end",
        );
    }
    let Some(first) = errors.first() else {
        let lines = other_lines.lines().map(str::trim).filter(|line| !line.is_empty());
        return match lines.take(3).collect::<Vec<_>>().join(" ").trim_start_matches("error: ") {
            "" => Failure::unexplained(&format!("the compiler ended with {exit}"), "try again"),
            start => Failure::unexplained(start, other_lines),
        };
    };
    let in_full: String = errors.iter().take(3).flat_map(|error| error.rendered.clone()).collect();
    let in_full = in_full.trim_end();
    let primary = first.spans.iter().find(|span| span.is_primary);
    match primary.and_then(in_own_files) {
        Some(DiagnosticSpan { file_name, line_start, .. }) => {
            let place = format!("{file_name}:{line_start}");
            let reason = format!("does not compile: {place}: {}", first.message);
            let why = Unusable::new(reason, format!("the compiler says:\n\n{in_full}"));
            Failure::Own { why, place, code: first.code.as_ref().map(|code| code.code.clone()) }
        }
        None => Failure::unexplained(&first.message, in_full),
    }
}

/// The place itself, or else the use of the macro that it is in.
fn in_own_files(span: &DiagnosticSpan) -> Option<&DiagnosticSpan> {
    let file = Path::new(&span.file_name);
    if file.has_root() || file.starts_with(crate::rust::manifest::API_FOLDER) {
        in_own_files(&span.expansion.as_ref()?.span)
    } else {
        Some(span)
    }
}
