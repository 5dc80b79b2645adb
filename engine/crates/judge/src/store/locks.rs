//! The locks that keep a store whole: whether there are any, and waiting for them.

use notice::Notices;
use notice::interrupt;
use notice::problem::Problem;
use std::path::Path;
use std::thread;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(10);
/// A second, which is more than another engine's commit takes.
const QUIET_PAUSES: i32 = 100;
const MOST_PAUSES: i32 = 600 * QUIET_PAUSES;

/// Tries SQLite's kind of lock, since SQLite takes the lack of it for a busy or a full disk.
/// Closing a file drops all this process's locks on it, so SQLite must not have `file` open.
#[cfg(unix)]
pub fn check_supported(file: &Path) -> Result<(), Problem> {
    use nix::errno::Errno;
    use nix::fcntl::{FcntlArg, fcntl};
    use nix::libc::{F_RDLCK, flock};

    // SQLite will say why it cannot be opened.
    let Ok(opened) = std::fs::File::open(file) else { return Ok(()) };
    let first_byte = flock { l_type: F_RDLCK as _, l_whence: 0, l_start: 0, l_len: 1, l_pid: 0 };
    match fcntl(opened, FcntlArg::F_SETLK(&first_byte)) {
        Ok(_) | Err(Errno::EAGAIN | Errno::EACCES | Errno::EINTR) => Ok(()),
        Err(error) => {
            let error = std::io::Error::from(error);
            let cause = format!("this file system cannot lock files, which a store needs: {error}");
            Err(Problem::new(cause).at(file.parent().unwrap_or(file).display()).help(
                "use a folder on a local disk, and copy it afterwards; or have locks turned on, \
                 with lockd for NFS or the `flock` mount option for Lustre",
            ))
        }
    }
}

#[cfg(not(unix))]
pub fn check_supported(_: &Path) -> Result<(), Problem> {
    Ok(())
}

/// SQLite's busy handler, which is told how often it has paused, and says whether to try again.
pub fn patience(store: &Path, notices: Notices) -> impl FnMut(i32) -> bool + Send + use<> {
    let mut notice =
        Some(format!("Waiting for another program to finish with {}.", store.display()));
    move |pauses| {
        // A short wait outlasts Ctrl-C, so that the last results are still saved.
        if pauses >= QUIET_PAUSES {
            if pauses >= MOST_PAUSES || interrupt::check().is_err() {
                return false;
            }
            notice.take().into_iter().for_each(|notice| notices.note(notice));
        }
        thread::sleep(PAUSE);
        true
    }
}
