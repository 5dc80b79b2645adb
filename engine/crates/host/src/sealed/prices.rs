//! What each instruction adds to a count. `docs/sealed.md` states this table, and stored counts
//! depend on it, so it must not change.

use wasmtime::{OperatorCost, WasmFeatures};

/// What rustc emits unless it is told otherwise. Vectors are left out, as they would make a scan cheap.
pub const INSTRUCTION_SET: WasmFeatures = WasmFeatures::LIME1.union(WasmFeatures::BULK_MEMORY);

/// Every other instruction costs 1, which the tests pin.
#[allow(non_snake_case, reason = "the fields are named as the instructions are")]
pub fn prices() -> OperatorCost {
    let mut prices = OperatorCost::new();
    let OperatorCost { Nop, Drop, Block, Loop, Unreachable, Return, Else, End, .. } = &mut prices;
    [Nop, Drop, Block, Loop, Unreachable, Return, Else, End].into_iter().for_each(|free| *free = 0);
    // It calls into the engine, so at 1 a loop of them would take minutes to run out of fuel.
    prices.MemoryGrow = 100;

    let sized = &mut prices.variable;
    // At 1 a byte, shifting a sorted list is cheaper than a leftist heap's merge.
    (sized.memory_copy_per_byte, sized.memory_fill_per_byte, sized.memory_init_per_byte) =
        (2, 2, 2);
    (sized.table_copy_per_element, sized.table_init_per_element) = (8, 8);
    sized.memory_grow_per_page = 0;
    prices
}
