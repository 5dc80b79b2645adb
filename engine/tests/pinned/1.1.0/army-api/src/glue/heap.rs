//! The plugin's heap account, for the audit of counts and the blame for a memory hog.

use super::panics::wants_backtrace;
use crate::abi::HeapAccount;
use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::Relaxed};

static OWN_ACCOUNT: HeapAccount =
    HeapAccount { live_bytes: AtomicU64::new(0), refused_bytes: AtomicU64::new(0) };
static ACCOUNT: AtomicPtr<HeapAccount> = AtomicPtr::new(ptr::from_ref(&OWN_ACCOUNT).cast_mut());
/// Rust allocates to print a backtrace between a refusal and its abort, which must not hide the cause.
static KEEPS_REFUSAL: AtomicBool = AtomicBool::new(false);

#[inline]
fn account() -> &'static HeapAccount {
    // SAFETY: only `&'static HeapAccount`s are ever stored here.
    unsafe { &*ACCOUNT.load(Relaxed) }
}

pub(super) extern "C" fn attach(engines: &'static HeapAccount) {
    KEEPS_REFUSAL.store(wants_backtrace(), Relaxed);
    engines.live_bytes.store(account().live_bytes.load(Relaxed), Relaxed);
    ACCOUNT.store(ptr::from_ref(engines).cast_mut(), Relaxed);
}

#[inline]
fn record(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    let account = account();
    if block.is_null() {
        account.refused_bytes.store(new_size as u64, Relaxed);
    } else {
        if !KEEPS_REFUSAL.load(Relaxed) {
            account.refused_bytes.store(0, Relaxed);
        }
        account.live_bytes.fetch_add((new_size as u64).wrapping_sub(old_size as u64), Relaxed);
    }
    block
}

/// The system's allocator, with a running balance.
pub struct AccountedAllocator;

// SAFETY: every call goes to `System` unchanged, and its result comes back unchanged.
unsafe impl GlobalAlloc for AccountedAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        record(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        record(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        record(unsafe { System.realloc(block, layout, new_size) }, layout.size(), new_size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        account().live_bytes.fetch_sub(layout.size() as u64, Relaxed);
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        unsafe { System.dealloc(block, layout) }
    }
}
