//! Builds crate folders with cargo.
//!
//! Each crate's sources are copied into one workshop in the cache and built there, against the
//! engine's own `army-api`. So the author's folder is never written to, dependencies are built
//! once for everyone, and the same code gives the same library wherever it was found.

use super::sources::Sources;
use super::{Attempt, Cache, Found, Library, Unusable, cache};
use crate::problem::Problem;
use crate::{embedded, interrupt, stderr};
use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::env::consts::DLL_EXTENSION;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};
use std::{env, thread};

const BUILD_MINUTES: u32 = 10;

/// Names this engine's `army-api` and the versions of its dependencies.
static KIT: LazyLock<String> = LazyLock::new(|| {
    let files = embedded::under("army-api/").map(|(_, text)| text);
    cache::hash(files.chain([embedded::file("Cargo.lock")]))[..16].to_owned()
});

static CARGO_VERSION: LazyLock<Option<String>> =
    LazyLock::new(|| String::from_utf8(cargo().arg("--version").output().ok()?.stdout).ok());

/// What came of building some sources.
#[derive(Serialize, Deserialize)]
enum Record {
    Built { hash: String },
    Refused { cargo: Option<String>, why: Unusable },
}

pub fn library(found: &Found, cache: &Cache) -> Attempt<Library> {
    let sources = match Sources::read(&found.path) {
        Ok(sources) => sources,
        Err(unusable) => return Ok(Err(unusable)),
    };
    let record_path = cache.path(&format!("builds/{}/{}.json", *KIT, sources.fingerprint()));
    if let Some(known) = recall(&record_path, cache) {
        return Ok(known);
    }
    let workshop = Workshop::enter(cache)?;
    // Another engine may have built it while we waited for the workshop.
    if let Some(known) = recall(&record_path, cache) {
        return Ok(known);
    }
    stderr::note(format_args!(
        "Building {} ({})",
        crate::text::printable(&found.name),
        found.path.display()
    ));
    workshop.build_kit_once()?;
    let (result, record) = match workshop.build(&sources)? {
        Build::Library(path) => {
            let library = cache.keep(
                &fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
                DLL_EXTENSION,
            )?;
            (Ok(library.clone()), Record::Built { hash: library.hash })
        }
        Build::CompileError(why) => {
            (Err(why.clone()), Record::Refused { cargo: CARGO_VERSION.clone(), why })
        }
        // It may be the network or the disk, so it is not remembered.
        Build::OtherError(why) => return Ok(Err(why)),
    };
    cache.write(&record_path, &serde_json::to_vec(&record)?)?;
    Ok(result)
}

fn recall(record: &Path, cache: &Cache) -> Option<Result<Library, Unusable>> {
    match serde_json::from_slice(&fs::read(record).ok()?).ok()? {
        Record::Built { hash } => Some(cache.library(hash, DLL_EXTENSION))
            .filter(|library| library.copy.is_file())
            .map(Ok),
        Record::Refused { cargo, why } => (cargo == *CARGO_VERSION).then_some(Err(why)),
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

enum Build {
    Library(PathBuf),
    CompileError(Unusable),
    OtherError(Unusable),
}

/// Its own files start with a dot. All the others are the crate's that is being built.
struct Workshop<'a> {
    cache: &'a Cache,
    folder: PathBuf,
    _lock: File,
}

impl<'a> Workshop<'a> {
    fn enter(cache: &'a Cache) -> Result<Self, Problem> {
        if CARGO_VERSION.is_none() {
            return Err(Problem::new("cargo is needed to build a crate folder, and it was not found")
                .help("install Rust from https://rustup.rs and open a new terminal, or use built libraries"));
        }
        let folder = cache.path(&format!("workshops/{}", *KIT));
        let lock = || -> io::Result<File> {
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join(".lock"))?;
            lock.lock()?;
            Ok(lock)
        };
        Ok(Self { cache, _lock: lock().map_err(|error| cache.cannot_write(error))?, folder })
    }

    /// Builds an empty plugin, so that a machine that cannot build is never an author's fault.
    fn build_kit_once(&self) -> anyhow::Result<()> {
        let done = self.folder.join(".kit-built");
        if fs::read_to_string(&done).ok() == *CARGO_VERSION {
            return Ok(());
        }
        stderr::note("Building army-api first. This takes about a minute, and happens once.");
        for (path, text) in embedded::under("army-api/") {
            self.cache.write(&self.folder.join(".army-api").join(path), text.as_bytes())?;
        }
        let empty = self.folder.join(".empty");
        self.cache.write(
            &empty.join("Cargo.toml"),
            b"package.name = 'empty'\ndependencies.army-api = '1'",
        )?;
        self.cache.write(&empty.join("src/lib.rs"), b"")?;
        let sources = Sources::read(&empty).map_err(|unusable| Problem::new(unusable.reason))?;
        if let Build::CompileError(why) | Build::OtherError(why) = self.build(&sources)? {
            let cause = format!("cargo cannot build army-api on this machine:\n{}", why.advice);
            return Err(Problem::new(cause)
                .help("the first build downloads crates, and needs the network and a linker")
                .into());
        }
        Ok(self.cache.write(&done, CARGO_VERSION.as_deref().unwrap_or_default().as_bytes())?)
    }

    fn build(&self, sources: &Sources) -> anyhow::Result<Build> {
        self.lay_out(sources).map_err(|error| self.cache.cannot_write(error))?;
        // Files and not pipes, so that a stuck build script cannot hold the engine up.
        let (messages, log) = (self.folder.join(".messages"), self.folder.join(".log"));
        let create = |path| File::create(path).map_err(|error| self.cache.cannot_write(error));
        let mut child = cargo()
            .args([
                "build",
                "--release",
                "--lib",
                "--quiet",
                "--color=never",
                "--message-format=json",
                "--target-dir=.target",
            ])
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(create(&messages)?)
            .stderr(create(&log)?)
            .spawn()
            .context("cannot start cargo")?;

        // Counting ticks leaves out the time that a laptop was closed.
        for _ in 0..BUILD_MINUTES * 60 * 100 {
            if interrupt::check().is_err() {
                child.kill()?;
            }
            if child.try_wait()?.is_some() {
                interrupt::check()?;
                let read =
                    |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
                return self.interpret(&read(&messages)?, &read(&log)?);
            }
            thread::sleep(Duration::from_millis(10));
        }
        child.kill()?;
        child.wait()?;
        let reason = format!("did not finish building in {BUILD_MINUTES} minutes");
        Ok(Build::CompileError(Unusable::new(
            reason,
            "look for an endless loop in a build script or a constant",
        )))
    }

    fn lay_out(&self, sources: &Sources) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.file_name() == ".dependencies"
                || !entry.file_name().as_encoded_bytes().starts_with(b".")
            {
                if entry.file_type()?.is_dir() {
                    fs::remove_dir_all(entry.path())
                } else {
                    fs::remove_file(entry.path())
                }?;
            }
        }
        // Cargo goes by dates, and must never take the previous crate's library for this one's.
        let tomorrow = SystemTime::now() + Duration::from_secs(86_400);
        for (relative, bytes) in &sources.files {
            let path = self.folder.join(relative);
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            fs::write(&path, bytes)?;
            File::options().write(true).open(path)?.set_modified(tomorrow)?;
        }
        fs::write(self.folder.join("Cargo.lock"), embedded::file("Cargo.lock"))
    }

    fn interpret(&self, messages: &str, log: &str) -> anyhow::Result<Build> {
        let messages: Vec<Value> =
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let built = (messages.iter().filter(|message| message["target"]["name"] == "plugin"))
            .filter_map(|message| message["filenames"].as_array())
            .flatten()
            .filter_map(Value::as_str)
            .find(|file| file.ends_with(env::consts::DLL_SUFFIX));
        if let Some(file) = built {
            return Ok(Build::Library(file.into()));
        }

        let errors: Vec<&Value> = messages
            .iter()
            .map(|line| &line["message"])
            .filter(|message| message["level"] == "error")
            .collect();
        let in_full: String =
            errors.iter().take(3).filter_map(|error| error["rendered"].as_str()).collect();
        if [log, &in_full].iter().any(|text| text.contains("No space left")) {
            return Err(self.cache.cannot_write(io::ErrorKind::StorageFull.into()).into());
        }
        let Some(first) = errors.first() else {
            let log =
                log.replace(&format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR), "");
            let cause = log
                .lines()
                .filter(|line| !line.trim().is_empty())
                .take(3)
                .map(str::trim)
                .collect::<Vec<_>>()
                .join(" ");
            return Ok(Build::OtherError(Unusable::new(
                format!("cannot be built: {}", cause.trim_start_matches("error: ")),
                log.trim(),
            )));
        };
        let cause = first["message"].as_str().unwrap_or_default();
        let span =
            first["spans"].as_array().into_iter().flatten().find(|span| span["is_primary"] == true);
        Ok(match span.and_then(|span| Some((span["file_name"].as_str()?, &span["line_start"]))) {
            Some((file, line)) => Build::CompileError(Unusable::new(
                format!("does not compile: {file}:{line}: {cause}"),
                format!("the compiler says:\n\n{}", in_full.trim_end()),
            )),
            None => Build::OtherError(Unusable::new(
                format!("cannot be built: {cause}"),
                in_full.trim_end(),
            )),
        })
    }
}
