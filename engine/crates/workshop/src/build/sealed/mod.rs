//! Builds a crate into a module, with none of its code run and nothing outside it read.

mod confine;
mod reach;

pub use reach::{admit, reaches_out};

use super::output::{self, Failure};
use super::scratch::Scratch;
use super::sources::Sources;
use super::toolchain::Toolchain;
use crate::embedded;
use crate::manifest::API_FOLDER;
use notice::problem::Problem;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

/// The module, and the list of all that rustc read.
pub const OUTPUTS: &str = "--emit=link=.module,dep-info=.inputs";
const TARGET: &str = "wasm32-unknown-unknown";
/// All of the environment that rustc needs to start and to find its linker.
const PASSED_ON: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "SystemRoot"];
/// The errors that a narrower `usize` gives.
const OF_WIDTH: [&str; 4] = ["overflowing_literals", "arithmetic_overflow", "E0080", "E0512"];

pub fn require_target(toolchain: &Toolchain) -> Result<(), Problem> {
    if toolchain.sysroot.join("lib/rustlib").join(TARGET).join("lib").is_dir() {
        return Ok(());
    }
    Err(Problem::new(format!(
        "sealed games need Rust's WebAssembly target: run `rustup target add {TARGET}`"
    )))
}

pub fn rustc(toolchain: &Toolchain, folder: &Path) -> Command {
    let mut rustc = toolchain.rustc(folder);
    rustc.env_clear().envs(PASSED_ON.iter().filter_map(|name| Some((name, env::var_os(name)?))));
    rustc.envs(reach::VARIABLES).env("TMP", folder).arg(format!("--target={TARGET}"));
    rustc
}

/// The kit's one file, by name.
pub fn build_api(
    toolchain: &Toolchain,
    scratch: &Scratch,
) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let files =
        embedded::under("army-api/").map(|(path, text)| (Path::new(API_FOLDER).join(path), text));
    let folder = scratch.lay_out(files)?;
    let mut rustc = rustc(toolchain, folder.path());
    rustc.args([
        "--crate-name=army_api",
        "--crate-type=rlib",
        "--edition=2024",
        "--error-format=json",
    ]);
    rustc.args(["-Copt-level=3", "-Ccodegen-units=1", &format!("{API_FOLDER}/src/lib.rs")]);
    rustc.arg(format!("--remap-path-prefix={}=", folder.path().display()));
    output::of(rustc, folder.path(), Duration::MAX)?.map_err(|failure| {
        let advice = failure.into_unusable().advice;
        Problem::new(format!(
            "rustc cannot build army-api for sealed games on this machine:\n{advice}"
        ))
    })?;
    let name = "libarmy_api.rlib";
    Ok(vec![(name.to_owned(), fs::read(folder.path().join(name))?)])
}

/// Runs `rustc` on the sources in `folder`, where it may read only that and `readable`.
pub fn compile(
    rustc: Command,
    sources: &Sources,
    folder: &Path,
    readable: [&Path; 2],
    limit: Duration,
) -> anyhow::Result<Result<Vec<u8>, Failure>> {
    let result = confine::to(folder, readable, || output::of(rustc, folder, limit))?;
    let inputs =
        fs::read(folder.join(".inputs")).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if inputs.as_ref().is_ok_and(|inputs| !reach::are_all_own(inputs, sources)) {
        return Ok(Err(Failure::Own {
            why: reaches_out("it has a macro or a path"),
            place: String::new(),
            code: None,
        }));
    }
    // An error in reading a file has no code, and one in parsing stops rustc before it makes its list.
    let is_safe = inputs.is_ok() && matches!(result, Err(Failure::Own { code: Some(_), .. }));
    Ok(match result {
        Ok(_) => Ok(fs::read(folder.join(".module"))?),
        Err(failure) if !is_safe && reach::is_possible(sources) => {
            Err(reach::without_quotes(failure))
        }
        Err(Failure::Own { mut why, place, code }) => {
            if code.as_deref().is_some_and(|code| OF_WIDTH.contains(&code)) {
                why.reason += "; in a sealed game `usize` has 32 bits, so use `u64` if you need 64";
            }
            Err(Failure::Own { why, place, code })
        }
        Err(failure) => Err(failure),
    })
}
