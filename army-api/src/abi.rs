//! What crosses between the engine and a plugin. Authors never name it.
//!
//! Built plugins must load for good, so nothing here may be changed, renamed or reordered. A prefix
//! struct may gain fields after its last one; a side that lacks such a field reads it as `None`.
//!
//! Every call that runs the author's code returns `RNone` if that code panicked. A string or slice
//! that a call returns is valid until the next call to the same plugin.

#![allow(missing_docs, non_local_definitions, clippy::undocumented_unsafe_blocks)]

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{ROption, RSlice, RStr};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings};
use std::sync::atomic::AtomicU64;

/// The static that [`export!`](crate::export) defines.
pub const HEADER_SYMBOL: &str = "ARMY_API_PLUGIN";

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = PluginRef)), missing_field(option))]
pub struct Plugin {
    /// From now on the plugin keeps its heap account here, where it outlasts a crash.
    pub attach: extern "C" fn(&'static HeapAccount),
    /// Private because its type promises too much, and the layout check would refuse an `unsafe`
    /// one. [`PluginRef::lend_last_panic`] calls it.
    pub(crate) last_panic: extern "C" fn() -> RStr<'static>,
    pub army: ROption<ArmyCallsRef>,
    pub board: ROption<BoardCallsRef>,
    #[sabi(last_prefix_field)]
    pub bot: ROption<BotCallsRef>,
    pub effects: ROption<EffectsCallsRef>,
    pub rule: ROption<RuleCallsRef>,
}

impl PluginRef {
    /// The place and message of the latest panic.
    ///
    /// # Safety
    /// The text must not be used once the next call to this plugin has begun, on any thread.
    pub unsafe fn lend_last_panic(&self) -> &str {
        self.last_panic()().as_str()
    }
}

impl RootModule for PluginRef {
    declare_root_module_statics! {PluginRef}
    const BASE_NAME: &'static str = "army_api";
    const NAME: &'static str = "army_api";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

#[repr(C)]
#[derive(StableAbi, Default)]
pub struct HeapAccount {
    pub live_bytes: AtomicU64,
    /// The size of the latest allocation if it failed, or else 0. With backtraces on, it is that of
    /// the latest one that failed.
    pub refused_bytes: AtomicU64,
}

/// An army, board or bot inside the plugin. It is legal only in the calls of the table that made
/// it, on one thread, and until `release`.
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy)]
pub struct Instance(pub *mut ());

/// An answer, and the instance's total count once it was given.
#[repr(C)]
#[derive(StableAbi)]
pub struct Counted<T> {
    pub value: T,
    pub total_count: u64,
}

pub type Reply<T> = ROption<Counted<T>>;

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ArmyCallsRef)), missing_field(option))]
pub struct ArmyCalls {
    pub create: unsafe extern "C" fn(ArmyParamsRef) -> Reply<Instance>,
    pub release: unsafe extern "C" fn(Instance) -> ROption<()>,
    /// The heap bytes in lists on the instance's meter.
    pub list_bytes: unsafe extern "C" fn(Instance) -> u64,
    pub insert: unsafe extern "C" fn(Instance, &[u32; 3]) -> Reply<()>,
    pub remove_max: unsafe extern "C" fn(Instance) -> Reply<[u32; 3]>,
    #[sabi(last_prefix_field)]
    pub is_empty: unsafe extern "C" fn(Instance) -> Reply<bool>,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = BoardCallsRef)), missing_field(option))]
pub struct BoardCalls {
    pub create: unsafe extern "C" fn(BoardParamsRef) -> Reply<Instance>,
    pub release: unsafe extern "C" fn(Instance) -> ROption<()>,
    pub list_bytes: unsafe extern "C" fn(Instance) -> u64,
    pub layout_get: unsafe extern "C" fn(Instance, i64, i64) -> Reply<RStr<'static>>,
    pub layout_replace: unsafe extern "C" fn(Instance, i64, i64, RStr<'_>) -> Reply<()>,
    pub map_get: unsafe extern "C" fn(Instance, RStr<'_>) -> Reply<ROption<i64>>,
    #[sabi(last_prefix_field)]
    pub map_put: unsafe extern "C" fn(Instance, RStr<'_>, i64) -> Reply<()>,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = BotCallsRef)), missing_field(option))]
pub struct BotCalls {
    pub create: unsafe extern "C" fn(BotParamsRef) -> Reply<Instance>,
    pub release: unsafe extern "C" fn(Instance) -> ROption<()>,
    pub allocate: unsafe extern "C" fn(Instance) -> Reply<RSlice<'static, u32>>,
    #[sabi(last_prefix_field)]
    pub observe: unsafe extern "C" fn(Instance, RSlice<'_, u32>, RSlice<'_, u32>) -> Reply<()>,
    /// A bot that lacks this field reads none of its parameters after `seed`.
    // Nothing reads it, but it is part of every released layout.
    pub sees_scoring: bool,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = EffectsCallsRef)), missing_field(option))]
pub struct EffectsCalls {
    pub create: unsafe extern "C" fn(EffectsParamsRef) -> Reply<Instance>,
    pub release: unsafe extern "C" fn(Instance) -> ROption<()>,
    /// The name of the function at an index, if there is one.
    pub name: unsafe extern "C" fn(Instance, u32) -> Reply<ROption<RStr<'static>>>,
    /// Takes a function's name, the turn, the visits and a seed for the dice.
    #[sabi(last_prefix_field)]
    pub cast: unsafe extern "C" fn(Instance, RStr<'_>, u64, u64, u64) -> Reply<Cast>,
}

/// The cell becomes `value` if there is one, or else `function`, or else stays as it is.
#[repr(C)]
#[derive(StableAbi)]
pub struct Cast {
    pub recruits: RSlice<'static, [u32; 3]>,
    pub starves: u32,
    pub value: ROption<i64>,
    pub function: ROption<RStr<'static>>,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RuleCallsRef)), missing_field(option))]
pub struct RuleCalls {
    /// Takes the values and the two allocations. A rule has no state, and so no instance.
    #[sabi(last_prefix_field)]
    pub points:
        extern "C" fn(RSlice<'_, u32>, RSlice<'_, u32>, RSlice<'_, u32>) -> ROption<[f64; 2]>,
}

// Parameters, and all that they point to, are valid only during `create`.

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ArmyParamsRef)), missing_field(option))]
pub struct ArmyParams {
    #[sabi(last_prefix_field)]
    pub max_strength: u32,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = BoardParamsRef)), missing_field(option))]
pub struct BoardParams {
    #[sabi(last_prefix_field)]
    pub size: u32,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = BotParamsRef)), missing_field(option))]
pub struct BotParams {
    pub values: RSlice<'static, u32>,
    pub units: u32,
    pub rounds: u32,
    #[sabi(last_prefix_field)]
    pub seed: u64,
    pub margins: RSlice<'static, u32>,
    pub splits_ties: bool,
    pub streak: ROption<u32>,
    pub rule: ROption<RStr<'static>>,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = EffectsParamsRef)), missing_field(option))]
pub struct EffectsParams {
    #[sabi(last_prefix_field)]
    pub max_strength: u32,
}
