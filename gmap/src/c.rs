//! The C interface. `include/gmap.h` is the contract: each function here is safe to call as it says.
//!
//! Any callback may read the map, so no `&mut Map` or `Box<Map>` lasts across a call to one.

use crate::table::{Found, Table};
use std::alloc::{self, Layout};
use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;

type Key = *const c_void;
type Value = *mut c_void;
type CopyKey = unsafe extern "C" fn(Key) -> *mut c_void;
type CompareKeys = unsafe extern "C" fn(Key, Key) -> c_int;
type HashKey = unsafe extern "C" fn(Key) -> usize;
type FreeKey = unsafe extern "C" fn(*mut c_void);
type Visit = unsafe extern "C" fn(Key, Value, *mut c_void);

unsafe extern "C" {
    safe fn malloc(bytes: usize) -> *mut c_void;
}

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
static mut gmap_error: *const c_char = c"gmap: out of memory".as_ptr();

struct Map {
    table: Table<Key, Value>,
    copy: CopyKey,
    compare: CompareKeys,
    hash: HashKey,
    free: FreeKey,
}

impl Map {
    /// The hash of `key`, and the test for being it. `key` must be fit for the map's functions.
    unsafe fn lookup(&self, key: Key) -> (u64, impl Fn(&Key) -> bool) {
        // SAFETY: the caller gave us these functions for the keys that it gives us.
        (
            unsafe { (self.hash)(key) } as u64,
            move |&known: &Key| unsafe { (self.compare)(key, known) } == 0,
        )
    }

    /// As for `lookup`.
    unsafe fn find(&self, key: Key) -> (u64, Option<Found>) {
        // SAFETY: the caller vouches for the key.
        let (hash, is_key) = unsafe { self.lookup(key) };
        (hash, self.table.find(hash, is_key))
    }

    /// As for `lookup`.
    unsafe fn get(&self, key: Key) -> Option<Value> {
        // SAFETY: the caller vouches for the key.
        let (hash, is_key) = unsafe { self.lookup(key) };
        self.table.get(hash, is_key).copied()
    }
}

#[unsafe(no_mangle)]
extern "C" fn gmap_create(
    copy: Option<CopyKey>,
    compare: Option<CompareKeys>,
    hash: Option<HashKey>,
    free: Option<FreeKey>,
) -> *mut Map {
    let (Some(copy), Some(compare), Some(hash), Some(free)) = (copy, compare, hash, free) else {
        return null_mut();
    };
    // `Box::new` would end the process where the header promises NULL.
    // SAFETY: a `Map` has a size, and it is written only to a block that was allocated for one.
    unsafe {
        let map = alloc::alloc(Layout::new::<Map>()).cast::<Map>();
        if !map.is_null() {
            map.write(Map { table: Table::new(), copy, compare, hash, free });
        }
        map
    }
}

#[unsafe(no_mangle)]
extern "C" fn gmap_size(map: Option<&Map>) -> usize {
    map.map_or(0, |map| map.table.entries().len())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gmap_put(map: *mut Map, key: Key, value: Value) -> Value {
    if map.is_null() {
        return null_mut();
    }
    // SAFETY: the map is live, the key is fit for its functions, and nothing writes to `gmap_error`.
    // Each borrow of the table ends before the next callback.
    unsafe {
        let (hash, found) = (*map).find(key);
        if let Some(found) = found {
            return std::mem::replace((*map).table.value_mut(found), value);
        }
        let copy = (*map).table.make_room().ok().map(|()| ((*map).copy)(key));
        // An integer that is passed as a pointer may rightly be 0.
        let Some(copy) = copy.filter(|copy| !copy.is_null() || key.is_null()) else {
            return gmap_error.cast_mut().cast();
        };
        (*map).table.add(hash, copy, value);
    }
    null_mut()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gmap_get(map: Option<&Map>, key: Key) -> Value {
    // SAFETY: the key is fit for the map's functions.
    map.and_then(|map| unsafe { map.get(key) }).unwrap_or(null_mut())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gmap_contains_key(map: Option<&Map>, key: Key) -> bool {
    // SAFETY: the key is fit for the map's functions.
    map.is_some_and(|map| unsafe { map.get(key) }.is_some())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gmap_remove(map: *mut Map, key: Key) -> Value {
    // SAFETY: the map is NULL or live, and the key is fit for its functions. The one that is freed
    // came from `copy`, and has left the table, which is no longer borrowed.
    unsafe {
        let Some(found) = map.as_ref().and_then(|map| map.find(key).1) else { return null_mut() };
        let entry = (*map).table.take(found);
        ((*map).free)(entry.key.cast_mut());
        entry.value
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gmap_for_each(map: *const Map, visit: Option<Visit>, argument: *mut c_void) {
    let Some(visit) = visit else { return };
    // `visit` may use the map, so no borrow of it lasts across the call.
    let entry = |index: usize| {
        // SAFETY: the map is NULL or live.
        unsafe { map.as_ref() }?.table.entries().get(index).map(|entry| (entry.key, entry.value))
    };
    for (key, value) in (0..).map_while(entry) {
        // SAFETY: the caller gave us `visit` for these keys and values.
        unsafe { visit(key, value, argument) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn gmap_keys(map: Option<&Map>) -> *mut Key {
    let Some(entries) = map.map(|map| map.table.entries()) else { return null_mut() };
    // `malloc(0)` may return NULL, which would look like a failure.
    let keys = malloc(entries.len().max(1) * size_of::<Key>()).cast::<Key>();
    if !keys.is_null() {
        for (index, entry) in entries.iter().enumerate() {
            // SAFETY: the array has room for every entry's key.
            unsafe { keys.add(index).write(entry.key) };
        }
    }
    keys
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gmap_destroy(map: *mut Map) {
    if map.is_null() {
        return;
    }
    // SAFETY: `gmap_create` allocated the map as a box would, and its keys came from `copy`.
    unsafe {
        // It is emptied first, so that a `free` that reads it meets no freed key.
        let table = std::mem::replace(&mut (*map).table, Table::new());
        table.entries().iter().for_each(|entry| ((*map).free)(entry.key.cast_mut()));
        drop(Box::from_raw(map));
    }
}
