//! Saving a file whole or not at all.

use crate::problem::Problem;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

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

/// Writes beside `path` and renames at the end, so that a full disk leaves the old file as it was.
pub fn save<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    // A pipe, a device or a link must be written through, and not replaced.
    let is_special = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let mut draft = path.as_os_str().to_owned();
    if !is_special {
        draft.push(format!(".{}.part", std::process::id()));
    }
    let attempt = || -> anyhow::Result<T> {
        let mut out = BufWriter::new(fs::File::create(&draft)?);
        let result = write(&mut out)?;
        drop(out.into_inner().map_err(|error| error.into_error())?);
        if !is_special {
            fs::rename(&draft, path)?;
        }
        Ok(result)
    };
    attempt().map_err(|error| {
        if !is_special {
            let _ = fs::remove_file(&draft);
        }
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
