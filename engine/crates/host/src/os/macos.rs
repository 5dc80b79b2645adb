//! What workers need from macOS alone.

use super::unix::exit_now;
use std::io;
use std::os::unix::process::parent_id;
use std::process::{Child, Command};
use std::time::Duration;

pub fn spawn_worker(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn end_with_parent() {
    let parent = parent_id();
    std::thread::spawn(move || {
        while parent != 1 && parent_id() == parent {
            std::thread::sleep(Duration::from_millis(100));
        }
        exit_now()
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
