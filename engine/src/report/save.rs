//! Saving a file whole or not at all.

use atomic_write_file::AtomicWriteFile;
use notice::problem::Problem;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path};

/// A slip of the fingers must not turn a command's input into its output.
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

/// Replaces `path` at the very end and keeps its mode, so a full disk or a kill leaves it as it was.
pub fn save<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let fill = |file: &File| -> anyhow::Result<T> {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush()?;
        Ok(result)
    };
    let attempt = || -> anyhow::Result<T> {
        if !is_replaceable(path) {
            return fill(&File::create(path)?);
        }
        let draft = AtomicWriteFile::open(path)?;
        let result = fill(draft.as_file())?;
        // On Linux a draft has a name only during `commit`, which must not be long.
        draft.sync_all()?;
        draft.commit()?;
        Ok(result)
    };
    attempt().map_err(|error| {
        let help =
            "check that the folder exists, that you may write to it, and that the disk has room";
        match error.downcast_ref::<io::Error>() {
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Problem::new(format!("cannot write {}: {cause}", path.display())).help(help).into()
            }
            _ => error,
        }
    })
}

/// A pipe, a device or a link must be written through, and `folder/` must not become a file.
fn is_replaceable(path: &Path) -> bool {
    !path.to_string_lossy().ends_with(path::is_separator)
        && fs::symlink_metadata(path).ok().is_none_or(|metadata| metadata.is_file())
}
