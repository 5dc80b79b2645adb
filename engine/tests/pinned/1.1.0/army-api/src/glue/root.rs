//! The root module as a plugin's header describes it.
//!
//! abi_stable keeps a layout in a constant, which every plugin would work out and compile again.
//! Here it is a static, so it is compiled once.

use crate::abi::PluginRef;
use abi_stable::abi_stability::GetStaticEquivalent_;
use abi_stable::library::RootModule;
use abi_stable::pointer_trait::GetPointerKind;
use abi_stable::prefix_type::PrefixRefTrait;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::type_layout::TypeLayout;
use abi_stable::{StableAbi, declare_root_module_statics};

static LAYOUT: TypeLayout = *PluginRef::LAYOUT;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Root(PluginRef);

// SAFETY: it is a `PluginRef` and nothing else, and says all that one says.
unsafe impl GetStaticEquivalent_ for Root {
    type StaticEquivalent = <PluginRef as GetStaticEquivalent_>::StaticEquivalent;
}

// SAFETY: as above.
unsafe impl StableAbi for Root {
    type IsNonZeroType = <PluginRef as StableAbi>::IsNonZeroType;
    const LAYOUT: &'static TypeLayout = &LAYOUT;
}

// SAFETY: as above.
unsafe impl GetPointerKind for Root {
    type Kind = <PluginRef as GetPointerKind>::Kind;
    type PtrTarget = <PluginRef as GetPointerKind>::PtrTarget;
}

// SAFETY: as above.
unsafe impl PrefixRefTrait for Root {
    type PrefixFields = <PluginRef as PrefixRefTrait>::PrefixFields;
}

impl RootModule for Root {
    declare_root_module_statics! {Root}
    const BASE_NAME: &'static str = PluginRef::BASE_NAME;
    const NAME: &'static str = PluginRef::NAME;
    const VERSION_STRINGS: VersionStrings = PluginRef::VERSION_STRINGS;
}
