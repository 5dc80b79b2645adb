//! One file, saved whole or not at all.

use super::ledger::{Hashed, Ledger, hash_of};
use atomic_write_file::AtomicWriteFile;
use notice::problem::Problem;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{self, Path};
use workshop::Cache;

/// A slip of the fingers must not turn a command's input into its output, even if we wrote it.
pub fn refuse_to_replace(input: &Path, output: &Path) -> Result<(), Problem> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(first), Ok(second)) if first == second && first.is_file() => {
            let cause =
                format!("{} is the input, so it will not be written over", output.display());
            Err(Problem::new(cause).help("choose another name"))
        }
        _ => Ok(()),
    }
}

/// A file that the user named. Its ledger is in the cache, so that none litters their folder.
pub fn save<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    save_over(path, false, write)
}

/// As [`save`]. If what is there `is_worthless`, it does not matter who wrote it.
pub fn save_over<T>(
    path: &Path,
    is_worthless: bool,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    replace(path, write, |old, new| {
        let place = workshop::hash([path::absolute(path)?.as_os_str().as_encoded_bytes()]);
        let ledger = Ledger::read(Cache::locate()?.root.join("written").join(place))?;
        if old.is_some_and(|old| !(is_worthless || old == new || ledger.has("", old))) {
            return Err(not_ours(path).help("move it away, or choose another name").into());
        }
        // With no cache to write to, the next run only asks for the file to be moved.
        let _ = ledger.add("", new);
        Ok(())
    })
}

pub(super) fn not_ours(path: &Path) -> Problem {
    let path = path.display();
    Problem::new(format!("{path} would be written over, and the engine did not leave it as it is"))
}

/// Drafts the file, shows `allow` the old hash and the new, and only then replaces it, with its mode kept.
pub(super) fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
    allow: impl FnOnce(Option<&str>, &str) -> anyhow::Result<()>,
) -> anyhow::Result<T> {
    let attempt = || -> anyhow::Result<T> {
        if is_stream(path) {
            return Ok(fill(&File::create(path)?, write)?.0);
        }
        // A link stays a link.
        let draft = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        let (result, hash) = fill(draft.as_file(), write)?;
        // On Linux a draft has a name only during `commit`, which must not be long.
        draft.sync_all()?;
        allow(hash_of(path)?.as_deref(), &hash)?;
        draft.commit()?;
        Ok(result)
    };
    attempt().map_err(|error| explain(path, error))
}

fn fill<T>(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<(T, String)> {
    let mut hashed = Hashed::new(file);
    let mut out = BufWriter::new(&mut hashed);
    let result = write(&mut out)?;
    out.flush()?;
    drop(out);
    Ok((result, hashed.finish()))
}

pub(super) fn explain(path: &Path, error: anyhow::Error) -> anyhow::Error {
    let help = "check that the folder exists, that you may write to it, and that the disk has room";
    match error.downcast_ref::<io::Error>() {
        Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Problem::new(format!("cannot write {}: {cause}", path.display())).help(help).into()
        }
        _ => error,
    }
}

/// A pipe, a device or a link to nothing is written through, and `folder/` must not become a file.
fn is_stream(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator)
        || ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| path.starts_with(it))
        || (path.symlink_metadata().is_ok() && !path.is_file())
}
