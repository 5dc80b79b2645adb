//! wasmtime's settings, and where instances get their memory.

use super::instance::{TABLE_ELEMENTS, give_up};
use super::prices::{INSTRUCTION_SET, prices};
use crate::protocol::shared::Status;
use crate::protocol::{Job, Task};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;
use wasmtime::{Config, Enabled, Engine, PoolingAllocationConfig, WasmFeatures};

/// For calls within a module. The worker's own stack is twice this.
const STACK_BYTES: usize = 4 << 20;

const KEPT_BYTES: usize = 1 << 20;

/// It reserves no addresses until an instance is made.
pub static UNPOOLED: LazyLock<Engine> = LazyLock::new(|| {
    Engine::new(&settings()).expect("these settings suit every system that wasmtime does")
});

fn settings() -> Config {
    let mut config = Config::new();
    config.consume_fuel(true).operator_cost(prices());
    config.wasm_features(INSTRUCTION_SET.complement() | WasmFeatures::GC_TYPES, false);
    config.wasm_features(INSTRUCTION_SET - WasmFeatures::GC_TYPES, true);
    // The bits of a NaN are the one thing in WebAssembly that differs between processors.
    config.cranelift_nan_canonicalization(true);
    config
        .max_wasm_stack(STACK_BYTES)
        .async_stack_size(STACK_BYTES)
        .wasm_backtrace_max_frames(None);
    // Sharing a module's data between its instances takes a file, which the sandbox forbids.
    config.memory_init_cow(false);
    config
}

/// Names this wasmtime, its settings and this processor: all that compiled code depends on.
pub fn compiler() -> Option<String> {
    let mut hasher = DefaultHasher::new();
    UNPOOLED.precompile_compatibility_hash().hash(&mut hasher);
    Some(hasher.finish().to_string())
}

/// Whether the system says which pages a game wrote to, as Linux has since 6.7. Those are then
/// cleared in place, which spares the next game a fault on each. The first call opens a file.
pub fn can_keep_pages(job: &Job) -> bool {
    let has_several = matches!(&job.task, Task::Play { games, .. } if games.end > games.start + 1);
    has_several
        && job.most_sealed_instances() > 0
        && PoolingAllocationConfig::is_pagemap_scan_available()
}

/// Games take their memories from a pool, as the system clears one faster than it maps one.
pub fn runtime_for(job: &Job, status: Status) -> Engine {
    // A pool cannot say whether a module or the machine is at fault, so none is tried out in one.
    if !matches!(job.task, Task::Play { .. }) {
        return UNPOOLED.clone();
    }
    let (mut pool, instances) = (PoolingAllocationConfig::new(), job.most_sealed_instances());
    // The instruction set allows a module one memory and one table.
    pool.total_core_instances(instances).total_memories(instances).total_tables(instances);
    // Whatever passed its try-out must fit.
    pool.table_elements(TABLE_ELEMENTS).max_core_instance_size(1 << 30);
    if can_keep_pages(job) {
        pool.pagemap_scan(Enabled::Auto)
            .linear_memory_keep_resident(KEPT_BYTES)
            .table_keep_resident(KEPT_BYTES);
    }
    Engine::new(settings().allocation_strategy(pool))
        .unwrap_or_else(|error| give_up(status, &error))
}
