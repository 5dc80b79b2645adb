//! What workers need from Linux and macOS.

use super::BAD_ADDRESS;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub use system::*;

/// Returns the pipe for results. Whatever a plugin prints then goes to standard error.
pub fn become_worker() -> io::Result<File> {
    end_with_parent();
    let results = io::stdout().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    let no_core_dumps = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: these take open descriptors and a valid pointer, and no Rust value owns 0 or 1.
    let results_of_calls = unsafe {
        [
            libc::dup2(2, 1),
            libc::dup2(nothing.as_raw_fd(), 0),
            libc::setrlimit(libc::RLIMIT_CORE, &no_core_dumps),
        ]
    };
    if results_of_calls.contains(&-1) {
        Err(io::Error::last_os_error())
    } else {
        Ok(results.into())
    }
}

pub fn prepare_supervisor() {
    // A write past a file size limit is then an error that can be explained, and not a death.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    pass_on_usual_stack();
}

/// Rust works out where the main stack ends as a process starts. So a worker must inherit its
/// limit, or an overflow is taken for a segmentation fault.
fn pass_on_usual_stack() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both pointers are to a live value.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(super::STACK_BYTES as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
    }
}

pub fn exit_now() -> ! {
    // SAFETY: it has no preconditions.
    unsafe { libc::_exit(0) }
}

/// Whether this is how a person, a scheduler or the out-of-memory killer ends a process.
pub fn may_be_from_outside(exit: ExitStatus) -> bool {
    let crashes = [
        libc::SIGSEGV,
        libc::SIGBUS,
        libc::SIGABRT,
        libc::SIGILL,
        libc::SIGFPE,
        libc::SIGTRAP,
        libc::SIGSYS,
    ];
    exit.signal().is_some_and(|signal| !crashes.contains(&signal))
}

pub fn describe(exit: ExitStatus) -> String {
    match (exit.code(), exit.signal().unwrap_or(0)) {
        (Some(code), _) => format!("called exit({code})"),
        (_, libc::SIGSEGV | libc::SIGBUS) => BAD_ADDRESS.to_owned(),
        (_, libc::SIGABRT) => "aborted".to_owned(),
        _ => format!("crashed with {exit}"),
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::FromRawFd;
    use std::path::PathBuf;
    use std::process::{Child, Command};
    use std::time::Duration;

    const PARENT: &str = "ENGINE_SUPERVISOR";

    /// This link still leads to our own code after the file has been rebuilt.
    pub fn own_executable() -> io::Result<PathBuf> {
        let link = PathBuf::from("/proc/self/exe");
        if link.exists() { Ok(link) } else { std::env::current_exe() }
    }

    pub fn anonymous_file() -> io::Result<File> {
        // SAFETY: the name is a C string.
        match unsafe { libc::memfd_create(c"job".as_ptr(), libc::MFD_CLOEXEC) } {
            -1 => tempfile::tempfile(),
            // SAFETY: the descriptor is new, so nothing else owns it.
            descriptor => Ok(unsafe { File::from_raw_fd(descriptor) }),
        }
    }

    pub fn spawn_worker(command: &mut Command) -> io::Result<Child> {
        command.env(PARENT, std::process::id().to_string()).spawn()
    }

    pub(super) fn end_with_parent() {
        // SAFETY: this request takes only a signal number.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
        // The supervisor may have died before the request.
        if std::env::var(PARENT).ok() != Some(std::os::unix::process::parent_id().to_string()) {
            super::exit_now();
        }
    }

    /// A lower limit that is already in force stays.
    pub fn limit_memory(bytes: u64) -> io::Result<()> {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both pointers are to live values.
        let is_set = unsafe {
            libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && {
                let bytes = limit.rlim_cur.min(bytes as libc::rlim_t);
                libc::setrlimit(libc::RLIMIT_AS, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes })
                    == 0
            }
        };
        if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    /// The main stack grows up to a limit that can still be changed, so no thread is needed.
    pub fn with_usual_stack(work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let bytes = crate::os::STACK_BYTES as libc::rlim_t;
        // SAFETY: the pointer is valid. If the hard limit is lower, that one stays.
        unsafe {
            libc::setrlimit(libc::RLIMIT_STACK, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes })
        };
        work()
    }

    pub fn processor_time(worker: &Child) -> Option<Duration> {
        let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: both pointers are to live values of the right type.
        let is_read = unsafe {
            libc::clock_getcpuclockid(worker.id() as libc::pid_t, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    /// How much of `idle` to charge as sleep. Linux tells sleep from waiting for a core.
    pub fn share_asleep(worker: &Child, _busy: Duration, idle: Duration) -> Duration {
        let stat = fs::read_to_string(format!("/proc/{}/stat", worker.id())).unwrap_or_default();
        let is_asleep = stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('S'));
        if is_asleep { idle } else { Duration::ZERO }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;
    use std::os::unix::process::parent_id;
    use std::process::{Child, Command};
    use std::time::Duration;

    pub use super::super::portable::*;

    pub fn spawn_worker(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub(super) fn end_with_parent() {
        let parent = parent_id();
        std::thread::spawn(move || {
            while parent != 1 && parent_id() == parent {
                std::thread::sleep(Duration::from_millis(100));
            }
            super::exit_now()
        });
    }

    #[allow(deprecated, reason = "libc points to another crate for the timebase, but still has it")]
    pub fn processor_time(worker: &Child) -> Option<Duration> {
        // SAFETY: both are plain numbers, for which all zeroes is a value.
        let (mut usage, mut timebase): (libc::rusage_info_v0, libc::mach_timebase_info) =
            unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live values of the type that the call asks for.
        let is_read = unsafe {
            libc::proc_pid_rusage(worker.id() as i32, libc::RUSAGE_INFO_V0, (&raw mut usage).cast())
                == 0
                && libc::mach_timebase_info(&mut timebase) == 0
        };
        let ticks = usage.ri_user_time + usage.ri_system_time;
        is_read.then(|| {
            Duration::from_nanos(ticks * u64::from(timebase.numer) / u64::from(timebase.denom))
        })
    }
}
