//! The tables of calls for each role.
//!
//! Every `unsafe fn` here asks the same of its caller, which is the contract of [`Instance`]:
//! `create` made it for this very type, it is not released, and nothing that an earlier call lent
//! is still in use.

use super::panics::guard;
use crate::abi::{
    ArmyCalls, ArmyParamsRef, BoardCalls, BoardParamsRef, BotCalls, BotParamsRef, Counted,
    Instance, Reply, RuleCalls,
};
use crate::{Army, BlottoBot, BlottoRules, Board, Layout, Map, Meter, Point, Rule, Squad};
use abi_stable::std_types::{ROption, RSlice, RStr};

/// What an `Instance` points to. The author never owns the meter, so cannot swap it for another.
struct Metered<T> {
    meter: Meter,
    value: T,
}

pub(super) fn create<T>(new: impl FnOnce(&Meter) -> T) -> Reply<Instance> {
    guard(|| {
        let meter = Meter::new();
        let value = new(&meter);
        let total_count = meter.total_count();
        let metered = Box::into_raw(Box::new(Metered { meter, value }));
        Counted { value: Instance(metered.cast()), total_count }
    })
}

#[inline(always)]
unsafe fn metered<'a, T>(instance: Instance) -> &'a mut Metered<T> {
    // SAFETY: by the contract, `create::<T>` made this pointer and nothing else is using it.
    unsafe { &mut *instance.0.cast() }
}

#[inline(always)]
pub(super) unsafe fn call<'a, T: 'a, R>(
    instance: Instance,
    method: impl FnOnce(&'a mut T) -> R,
) -> Reply<R> {
    // SAFETY: the caller keeps the contract.
    let Metered { meter, value } = unsafe { metered::<T>(instance) };
    guard(|| Counted { value: method(value), total_count: meter.total_count() })
}

pub(super) unsafe extern "C" fn release<T>(instance: Instance) -> ROption<()> {
    // SAFETY: `create::<T>` made this box, and the engine never uses a released instance.
    guard(|| drop(unsafe { Box::from_raw(instance.0.cast::<Metered<T>>()) }))
}

unsafe extern "C" fn list_bytes<T>(instance: Instance) -> u64 {
    // SAFETY: the caller keeps the contract.
    unsafe { metered::<T>(instance) }.meter.list_bytes()
}

pub(super) fn army<A: Army>() -> ArmyCalls {
    extern "C" fn new<A: Army>(_params: ArmyParamsRef) -> Reply<Instance> {
        create(A::new)
    }
    unsafe extern "C" fn insert<A: Army>(
        army: Instance,
        &[man, elf, dwarf]: &[u32; 3],
    ) -> Reply<()> {
        // SAFETY: the caller keeps the contract.
        unsafe { call(army, |army: &mut A| army.insert(Squad { man, elf, dwarf })) }
    }
    unsafe extern "C" fn remove_max<A: Army>(army: Instance) -> Reply<[u32; 3]> {
        // SAFETY: the caller keeps the contract.
        unsafe {
            call(army, |army: &mut A| {
                let Squad { man, elf, dwarf } = army.remove_max();
                [man, elf, dwarf]
            })
        }
    }
    unsafe extern "C" fn is_empty<A: Army>(army: Instance) -> Reply<bool> {
        // SAFETY: the caller keeps the contract.
        unsafe { call(army, |army: &mut A| army.is_empty()) }
    }
    ArmyCalls {
        create: new::<A>,
        release: release::<A>,
        list_bytes: list_bytes::<A>,
        insert: insert::<A>,
        remove_max: remove_max::<A>,
        is_empty: is_empty::<A>,
    }
}

pub(super) fn board<B: Board + 'static>() -> BoardCalls {
    extern "C" fn new<B: Board>(params: BoardParamsRef) -> Reply<Instance> {
        create(|meter| B::new(params.size() as usize, meter))
    }
    unsafe extern "C" fn layout_get<B: Board + 'static>(
        board: Instance,
        row: i64,
        column: i64,
    ) -> Reply<RStr<'static>> {
        // SAFETY: the caller keeps the contract.
        unsafe {
            call(board, |board: &'static mut B| board.layout().get(Point { row, column }).into())
        }
    }
    unsafe extern "C" fn layout_replace<B: Board>(
        board: Instance,
        row: i64,
        column: i64,
        land: RStr<'_>,
    ) -> Reply<()> {
        // SAFETY: the caller keeps the contract.
        unsafe {
            call(board, |board: &mut B| {
                board.layout().replace(Point { row, column }, land.as_str())
            })
        }
    }
    unsafe extern "C" fn map_get<B: Board>(board: Instance, key: RStr<'_>) -> Reply<ROption<i64>> {
        // SAFETY: the caller keeps the contract.
        unsafe { call(board, |board: &mut B| board.map().get(key.as_str()).into()) }
    }
    unsafe extern "C" fn map_put<B: Board>(
        board: Instance,
        key: RStr<'_>,
        value: i64,
    ) -> Reply<()> {
        // SAFETY: the caller keeps the contract.
        unsafe { call(board, |board: &mut B| board.map().put(key.as_str(), value)) }
    }
    BoardCalls {
        create: new::<B>,
        release: release::<B>,
        list_bytes: list_bytes::<B>,
        layout_get: layout_get::<B>,
        layout_replace: layout_replace::<B>,
        map_get: map_get::<B>,
        map_put: map_put::<B>,
    }
}

/// A bot, and the latest allocation, which the engine borrows.
type Lending<B> = (B, Vec<u32>);

pub(super) fn bot<B: BlottoBot + 'static>() -> BotCalls {
    extern "C" fn new<B: BlottoBot>(params: BotParamsRef) -> Reply<Instance> {
        let usual = BlottoRules::new(params.values().to_vec(), params.units(), params.rounds());
        // An older engine lacks these fields.
        let rules = BlottoRules {
            margins: params.margins().map_or(usual.margins, |margins| margins.to_vec()),
            splits_ties: params.splits_ties().unwrap_or(usual.splits_ties),
            streak: params.streak().and_then(ROption::into_option),
            rule: params.rule().and_then(ROption::into_option).map(String::from),
            ..usual
        };
        create::<Lending<B>>(|_| (B::new(&rules, params.seed()), Vec::new()))
    }
    unsafe extern "C" fn allocate<B: BlottoBot + 'static>(
        bot: Instance,
    ) -> Reply<RSlice<'static, u32>> {
        // SAFETY: the caller keeps the contract.
        unsafe {
            call(bot, |(bot, allocation): &'static mut Lending<B>| {
                *allocation = bot.allocate();
                allocation.as_slice().into()
            })
        }
    }
    unsafe extern "C" fn observe<B: BlottoBot>(
        bot: Instance,
        mine: RSlice<'_, u32>,
        theirs: RSlice<'_, u32>,
    ) -> Reply<()> {
        // SAFETY: the caller keeps the contract.
        unsafe { call(bot, |(bot, _): &mut Lending<B>| bot.observe(&mine, &theirs)) }
    }
    BotCalls {
        create: new::<B>,
        release: release::<Lending<B>>,
        allocate: allocate::<B>,
        observe: observe::<B>,
        sees_scoring: true,
    }
}

pub(super) fn rule<R: Rule>() -> RuleCalls {
    extern "C" fn points<R: Rule>(
        values: RSlice<'_, u32>,
        first: RSlice<'_, u32>,
        second: RSlice<'_, u32>,
    ) -> ROption<[f64; 2]> {
        guard(|| R::points(&values, &first, &second))
    }
    RuleCalls { points: points::<R> }
}
