//! The engine's own allocator. When a plugin has taken all of a worker's memory, the allocation
//! that fails may be the engine's, which is in no plugin's heap account.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;
static FLAG: OnceLock<&AtomicU64> = OnceLock::new();

/// Has `flag` set to 1 if one of the engine's own allocations fails.
pub fn report_refused_memory(flag: &'static AtomicU64) {
    FLAG.get_or_init(|| flag);
}

#[inline]
fn reported(block: *mut u8) -> *mut u8 {
    if block.is_null()
        && let Some(flag) = FLAG.get()
    {
        flag.store(1, Relaxed);
    }
    block
}

struct Reporting;

// SAFETY: every call goes to `System` unchanged, and its result comes back unchanged.
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        reported(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        reported(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        reported(unsafe { System.realloc(block, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        unsafe { System.dealloc(block, layout) }
    }
}
