//! Tells a stack overflow from any other bad address, since both raise the same signal.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{io, mem, ptr};

/// How far past the stack's end a frame may reach before it touches anything.
const OVERSHOOT_BYTES: usize = 64 << 10;
const HANDLER_STACK_BYTES: usize = 64 << 10;

/// The addresses round the stack's end, and the flag to set.
static WATCHED: OnceLock<(Range<usize>, &AtomicU64)> = OnceLock::new();

/// Has `flag` set to 1 if this thread dies of an overflow. Call it near the start of the stack.
pub fn report_stack_overflow(stack_bytes: usize, flag: &'static AtomicU64) -> io::Result<()> {
    // The arguments and the environment have used some of the stack, but well under half.
    let end = (&raw const stack_bytes).addr() - stack_bytes;
    WATCHED.get_or_init(|| (end - OVERSHOOT_BYTES..end + stack_bytes / 2, flag));

    let room = Vec::<u8>::with_capacity(HANDLER_STACK_BYTES);
    let ss_sp = mem::ManuallyDrop::new(room).as_mut_ptr().cast();
    let stack = libc::stack_t { ss_sp, ss_size: HANDLER_STACK_BYTES, ss_flags: 0 };
    // SAFETY: all zeroes is a `sigaction`, the handler's stack is never freed, and the handler only
    // reads and writes atomics and what is already set.
    let is_installed = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_bad_address as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND;
        libc::sigaltstack(&stack, ptr::null_mut()) == 0
            && libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut()) == 0
            && libc::sigaction(libc::SIGBUS, &action, ptr::null_mut()) == 0
    };
    if is_installed { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// It runs once. The instruction then faults again, which ends the process.
unsafe extern "C" fn on_bad_address(_signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a live `siginfo_t`, which for these signals has an address.
    let address = unsafe { (*info).si_addr() }.addr();
    if let Some((_, flag)) = WATCHED.get().filter(|(end, _)| end.contains(&address)) {
        flag.store(1, Relaxed);
    }
}
