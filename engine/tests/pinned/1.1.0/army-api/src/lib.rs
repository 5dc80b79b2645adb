//! Write an army, a board or a Blotto bot that the engine loads as a library.
//!
//! | To write | Implement | Export |
//! |---|---|---|
//! | an army | [`PriorityQueue`] | `army: QueueArmy<YourQueue>` |
//! | a board | [`Map`] | `board: MapBoard<YourMap>` |
//! | a Blotto bot | [`BlottoBot`] | `bot: YourBot` |
//! | types of land that are functions | [`Effects`] | `effects: YourEffects` |
//! | a way to score Blotto | [`Rule`] | `rule: YourRule` |
//!
//! Keep the data of an army or a map in [`CountingList`]s. They charge every access to a
//! [`Meter`], and in a battle the army that did less work has the advantage.
//!
//! ```
//! use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};
//!
//! /// An unsorted list: O(1) to insert, O(n) to remove.
//! pub struct Pile { items: CountingList<Strength> }
//!
//! impl PriorityQueue for Pile {
//!     fn new(meter: &Meter) -> Self { Self { items: CountingList::new(meter) } }
//!     fn insert(&mut self, strength: Strength) { self.items.push(strength) }
//!     fn remove_max(&mut self) -> Option<Strength> {
//!         let best = (0..self.items.len()).max_by_key(|&i| *self.items.get(i))?;
//!         Some(self.items.remove(best))
//!     }
//!     fn is_empty(&self) -> bool { self.items.is_empty() }
//! }
//!
//! pub type GreyArmy = QueueArmy<Pile>;
//!
//! army_api::export! { army: GreyArmy }
//! # fn main() {
//! #     let mut pile = Pile::new(&Meter::new());
//! #     [2, 5, 3].into_iter().for_each(|strength| pile.insert(strength));
//! #     assert_eq!(pile.remove_max(), Some(5));
//! # }
//! ```
//!
//! The crate that holds this needs `crate-type = ["cdylib"]` under `[lib]`.

#![deny(missing_docs, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod army;
mod board;
mod bot;
mod counting_list;
mod dice;
mod effects;
mod meter;
mod panics;
mod rule;

#[doc(hidden)]
#[allow(unsafe_code)]
#[cfg(not(target_family = "wasm"))]
pub mod abi;
#[doc(hidden)]
#[allow(unsafe_code)]
#[cfg_attr(target_family = "wasm", path = "sealed.rs")]
pub mod glue;

pub use army::{Army, PriorityQueue, QueueArmy, Squad, Strength};
pub use board::{Board, GridLayout, Layout, Map, MapBoard, Point};
pub use bot::{BlottoBot, BlottoRules};
pub use counting_list::CountingList;
pub use dice::Dice;
pub use effects::{Becomes, Effect, EffectFn, Effects, Visit};
pub use meter::Meter;
pub use rule::Rule;

/// Makes the crate a plugin. Use it once, with any of `army:`, `board:`, `bot:`, `effects:` and `rule:`.
///
/// In a library it also installs the global allocator, which accounts for the plugin's memory. In tests
/// it names the types `ExportedArmy`, `ExportedBoard` and so on, which is how the tests that
/// `engine check` prints can be pasted into any plugin.
///
/// ```
/// use army_api::{BlottoBot, BlottoRules};
///
/// pub struct AllIn(Vec<u32>);
///
/// impl BlottoBot for AllIn {
///     fn new(rules: &BlottoRules, _seed: u64) -> Self {
///         let mut allocation = vec![0; rules.values.len()];
///         allocation[0] = rules.units;
///         Self(allocation)
///     }
///     fn allocate(&mut self) -> Vec<u32> { self.0.clone() }
/// }
///
/// army_api::export! { bot: AllIn }
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! export {
    (@alias army $type:ty) => { #[cfg(test)] #[allow(dead_code)] type ExportedArmy = $type; };
    (@alias board $type:ty) => { #[cfg(test)] #[allow(dead_code)] type ExportedBoard = $type; };
    (@alias bot $type:ty) => { #[cfg(test)] #[allow(dead_code)] type ExportedBot = $type; };
    (@alias effects $type:ty) => { #[cfg(test)] #[allow(dead_code)] type ExportedEffects = $type; };
    (@alias rule $type:ty) => { #[cfg(test)] #[allow(dead_code)] type ExportedRule = $type; };
    (@alias $role:ident $type:ty) => { compile_error!("the roles are `army`, `board`, `bot`, `effects` and `rule`"); };
    ($($role:ident : $type:ty),+ $(,)?) => {
        $($crate::export! { @alias $role $type })+
        $crate::__export_roles! { $($role: $type),+ }
    };
}
