//! What [`export!`](crate::export) expands to: the author's types behind the calls of `abi`.

#![allow(missing_docs)]

mod calls;
mod effects;
mod heap;
mod panics;
mod root;

use crate::abi::{ArmyCallsRef, BoardCallsRef, BotCallsRef, EffectsCallsRef, Plugin, RuleCallsRef};
use crate::{Army, BlottoBot, Board, Effects, Rule};
use abi_stable::library::{CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::{PrefixRefTrait, PrefixTypeTrait};
use abi_stable::std_types::RStr;
use std::mem::transmute;

pub use abi_stable::library::LibHeader as Header;
pub use heap::AccountedAllocator;

#[doc(hidden)]
#[macro_export]
macro_rules! __export_roles {
    ($($role:ident : $type:ty),+) => {
        const _: () = {
            #[global_allocator]
            static ALLOCATOR: $crate::glue::AccountedAllocator = $crate::glue::AccountedAllocator;

            extern "C" fn army_api_roles() -> $crate::glue::Exported {
                $crate::glue::Roles::default()$(.$role::<$type>())+.export()
            }

            #[unsafe(no_mangle)]
            static ARMY_API_PLUGIN: $crate::glue::Header = $crate::glue::header(army_api_roles);
        };
    };
}

/// A `PluginRef` with its type erased. Only [`Roles::export`] can make one, so [`header`] may trust it.
#[repr(transparent)]
pub struct Exported(RootModuleResult);

pub const fn header(roles: extern "C" fn() -> Exported) -> Header {
    // SAFETY: `Exported` is transparent, so the two kinds of function are called alike.
    let roles: extern "C" fn() -> RootModuleResult = unsafe { transmute(roles) };
    // SAFETY: whatever the function does, what it returns is a `PluginRef`.
    unsafe { Header::from_constructor::<root::Root>(roles, CheckTypeLayout::Yes) }
}

#[derive(Default)]
pub struct Roles {
    army: Option<ArmyCallsRef>,
    board: Option<BoardCallsRef>,
    bot: Option<BotCallsRef>,
    effects: Option<EffectsCallsRef>,
    rule: Option<RuleCallsRef>,
}

impl Roles {
    pub fn army<A: Army>(self) -> Self {
        Self { army: Some(calls::army::<A>().leak_into_prefix()), ..self }
    }

    pub fn board<B: Board + 'static>(self) -> Self {
        Self { board: Some(calls::board::<B>().leak_into_prefix()), ..self }
    }

    pub fn bot<B: BlottoBot + 'static>(self) -> Self {
        Self { bot: Some(calls::bot::<B>().leak_into_prefix()), ..self }
    }

    pub fn effects<E: Effects>(self) -> Self {
        Self { effects: Some(effects::calls::<E>().leak_into_prefix()), ..self }
    }

    pub fn rule<R: Rule>(self) -> Self {
        Self { rule: Some(calls::rule::<R>().leak_into_prefix()), ..self }
    }

    pub fn export(self) -> Exported {
        panics::install_hook();
        let last_panic: unsafe extern "C" fn() -> RStr<'static> = panics::last_panic;
        // SAFETY: it goes into a private field, whose one caller passes its contract on.
        let last_panic: extern "C" fn() -> RStr<'static> = unsafe { transmute(last_panic) };
        let plugin = Plugin {
            attach: heap::attach,
            last_panic,
            army: self.army.into(),
            board: self.board.into(),
            bot: self.bot.into(),
            effects: self.effects.into(),
            rule: self.rule.into(),
        };
        // SAFETY: the type is only erased, and `header` records it for the engine's layout check.
        Exported(RootModuleResult::ROk(unsafe { plugin.leak_into_prefix().to_prefix_ref().cast() }))
    }
}
