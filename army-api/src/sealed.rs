//! What [`export!`](crate::export) expands to in a module for sealed games.
//!
//! The exported names and their types are permanent, and `docs/sealed.md` lists them. A later
//! release may add exports. A module imports nothing, and its memory is thrown away whole, so
//! nothing here is ever freed.

#![allow(missing_docs)]

use crate::{Army, BlottoBot, BlottoRules, Board, Layout, Map, Meter, Point, Squad};
use crate::{Becomes, Dice, EffectFn, Effects, Rule, Visit};
use std::sync::{Mutex, PoisonError};

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// An author's value, and its latest answer, which the engine reads from memory.
pub struct Made<T, Answer>(T, Answer);

pub type MadeArmy<A> = Made<A, [u32; 3]>;
pub type MadeBoard<B> = Made<B, i64>;
pub type MadeBot<B> = Made<B, Vec<u32>>;
/// The answer is the latest visit's recruits, and the five numbers that describe that visit.
pub type MadeEffects = Made<(Vec<(&'static str, EffectFn)>, u32), (Vec<[u32; 3]>, [u64; 5])>;
pub type MadeRule = Made<(), [f64; 2]>;

fn make<T, Answer: Default>(new: impl FnOnce() -> T) -> Box<Made<T, Answer>> {
    std::panic::set_hook(Box::new(|info| {
        *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = crate::panics::describe(info);
    }));
    Box::new(Made(new(), Answer::default()))
}

/// A slice's address in the high half, and its length in the low.
fn lend<T>(items: &[T]) -> u64 {
    (items.as_ptr() as u64) << 32 | items.len() as u64
}

pub fn last_panic() -> u64 {
    lend(LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).as_bytes())
}

/// Room for the engine to write arguments in.
pub fn room(words: usize) -> *mut u32 {
    Vec::leak(vec![0; words]).as_mut_ptr()
}

/// # Safety
/// These bytes must be UTF-8, and stay as they are for `'a`.
#[inline(always)]
pub unsafe fn text<'a>(start: *const u8, length: usize) -> &'a str {
    // SAFETY: the caller says so.
    unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(start, length)) }
}

impl<A: Army> MadeArmy<A> {
    pub fn army() -> Box<Self> {
        make(|| A::new(&Meter::new()))
    }

    #[inline(always)]
    pub fn insert(&mut self, man: u32, elf: u32, dwarf: u32) {
        self.0.insert(Squad { man, elf, dwarf });
    }

    #[inline(always)]
    pub fn remove_max(&mut self) -> &[u32; 3] {
        let Squad { man, elf, dwarf } = self.0.remove_max();
        self.1 = [man, elf, dwarf];
        &self.1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<B: Board> MadeBoard<B> {
    pub fn board(size: usize) -> Box<Self> {
        make(|| B::new(size, &Meter::new()))
    }

    #[inline(always)]
    pub fn layout_get(&mut self, row: i64, column: i64) -> u64 {
        lend(self.0.layout().get(Point { row, column }).as_bytes())
    }

    #[inline(always)]
    pub fn layout_replace(&mut self, row: i64, column: i64, land: &str) {
        self.0.layout().replace(Point { row, column }, land);
    }

    #[inline(always)]
    pub fn map_get(&mut self, key: &str) -> Option<&i64> {
        self.1 = self.0.map().get(key)?;
        Some(&self.1)
    }

    #[inline(always)]
    pub fn map_put(&mut self, key: &str, value: i64) {
        self.0.map().put(key, value);
    }
}

impl<B: BlottoBot> MadeBot<B> {
    /// `numbers` are the values and then the margins. A `streak` of 0 and an empty `rule` are none.
    pub fn bot(
        numbers: &[u32],
        [units, rounds, splits_ties, streak]: [u32; 4],
        rule: &str,
        seed: u64,
    ) -> Box<Self> {
        let (values, margins) = numbers.split_at(numbers.len() / 2);
        let rules = BlottoRules {
            margins: margins.to_vec(),
            splits_ties: splits_ties != 0,
            streak: (streak != 0).then_some(streak),
            rule: (!rule.is_empty()).then(|| rule.to_owned()),
            ..BlottoRules::new(values.to_vec(), units, rounds)
        };
        make(|| B::new(&rules, seed))
    }

    pub fn allocate(&mut self) -> u64 {
        self.1 = self.0.allocate();
        lend(&self.1)
    }

    /// `both` is its own allocation, and then its opponent's.
    pub fn observe(&mut self, both: &[u32]) {
        let (mine, theirs) = both.split_at(both.len() / 2);
        self.0.observe(mine, theirs);
    }
}

impl MadeEffects {
    pub fn effects<E: Effects>(max_strength: u32) -> Box<Self> {
        make(|| (E::functions(), max_strength))
    }

    pub fn name(&self, index: usize) -> u64 {
        let Self((functions, _), _) = self;
        functions.get(index).map_or(0, |(name, _)| lend(name.as_bytes()))
    }

    pub fn cast(&mut self, name: &str, turn: u64, visits: u64, seed: u64) -> &[u64; 5] {
        let Self((functions, max_strength), (recruits, answer)) = self;
        let named = functions.iter().find(|named| named.0 == name);
        let &(name, function) = named.expect("`functions` gives the same names every time");
        let effect = function(&Visit::new(turn, visits, *max_strength), &mut Dice::new(seed));
        *recruits = effect.recruits.iter().map(|it| [it.man, it.elf, it.dwarf]).collect();
        let (is_value, value, next) = match effect.becomes {
            Becomes::Same => (0, 0, name),
            Becomes::Value(value) => (1, value as u64, name),
            Becomes::Effect(other) => (0, 0, other),
        };
        *answer = [lend(recruits), effect.starves.into(), is_value, value, lend(next.as_bytes())];
        answer
    }
}

impl MadeRule {
    pub fn rule() -> Box<Self> {
        make(|| ())
    }

    /// `numbers` are the values, and then each side's allocation.
    pub fn points<R: Rule>(&mut self, numbers: &[u32]) -> &[f64; 2] {
        let (values, both) = numbers.split_at(numbers.len() / 3);
        let (first, second) = both.split_at(values.len());
        self.1 = R::points(values, first, second);
        &self.1
    }
}

/// Only the engine can call these. It passes back what `new` gave it, and text and numbers that it
/// wrote in the room that it asked for.
#[doc(hidden)]
#[macro_export]
macro_rules! __export_roles {
    (@calls $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $answer:ty)? $body:block)+) => {
        const _: () = {
            $(#[unsafe(no_mangle)]
            unsafe extern "C" fn $name($($argument: $type),*) $(-> $answer)? $body)+
        };
    };
    (@army $type:ty) => { $crate::__export_roles! { @calls
        fn army_api_army_new(_max_strength: u32) -> ::std::boxed::Box<$crate::glue::MadeArmy<$type>> {
            $crate::glue::MadeArmy::army()
        }
        fn army_api_army_insert(army: &mut $crate::glue::MadeArmy<$type>, man: u32, elf: u32, dwarf: u32) {
            army.insert(man, elf, dwarf)
        }
        fn army_api_army_remove_max(army: &mut $crate::glue::MadeArmy<$type>) -> &[u32; 3] {
            army.remove_max()
        }
        fn army_api_army_is_empty(army: &$crate::glue::MadeArmy<$type>) -> bool {
            army.is_empty()
        }
    } };
    (@board $type:ty) => { $crate::__export_roles! { @calls
        fn army_api_board_new(size: usize) -> ::std::boxed::Box<$crate::glue::MadeBoard<$type>> {
            $crate::glue::MadeBoard::board(size)
        }
        fn army_api_board_layout_get(board: &mut $crate::glue::MadeBoard<$type>, row: i64, column: i64) -> u64 {
            board.layout_get(row, column)
        }
        fn army_api_board_layout_replace(
            board: &mut $crate::glue::MadeBoard<$type>, row: i64, column: i64, land: *const u8, length: usize
        ) {
            board.layout_replace(row, column, unsafe { $crate::glue::text(land, length) })
        }
        fn army_api_board_map_get(board: &mut $crate::glue::MadeBoard<$type>, key: *const u8, length: usize) -> *const i64 {
            board.map_get(unsafe { $crate::glue::text(key, length) }).map_or(::std::ptr::null(), |value| value)
        }
        fn army_api_board_map_put(board: &mut $crate::glue::MadeBoard<$type>, key: *const u8, length: usize, value: i64) {
            board.map_put(unsafe { $crate::glue::text(key, length) }, value)
        }
    } };
    (@bot $type:ty) => { $crate::__export_roles! { @calls

        fn army_api_bot_new_scored(
            numbers: *const u32, length: usize, units: u32, rounds: u32, seed: u64,
            splits_ties: u32, streak: u32, rule: *const u8, rule_length: usize
        ) -> ::std::boxed::Box<$crate::glue::MadeBot<$type>> {
            let numbers = unsafe { ::std::slice::from_raw_parts(numbers, 2 * length) };
            let rule = unsafe { $crate::glue::text(rule, rule_length) };
            $crate::glue::MadeBot::bot(numbers, [units, rounds, splits_ties, streak], rule, seed)
        }
        fn army_api_bot_private_dice() {}
        fn army_api_bot_allocate(bot: &mut $crate::glue::MadeBot<$type>) -> u64 {
            bot.allocate()
        }
        fn army_api_bot_observe(bot: &mut $crate::glue::MadeBot<$type>, both: *const u32, length: usize) {
            bot.observe(unsafe { ::std::slice::from_raw_parts(both, length) })
        }
    } };
    (@effects $type:ty) => { $crate::__export_roles! { @calls
        fn army_api_effects_new(max_strength: u32) -> ::std::boxed::Box<$crate::glue::MadeEffects> {
            $crate::glue::MadeEffects::effects::<$type>(max_strength)
        }
        fn army_api_effects_name(effects: &$crate::glue::MadeEffects, index: usize) -> u64 {
            effects.name(index)
        }
        fn army_api_effects_cast(
            effects: &mut $crate::glue::MadeEffects, name: *const u8, length: usize, turn: u64, visits: u64, seed: u64
        ) -> *const [u64; 5] {
            effects.cast(unsafe { $crate::glue::text(name, length) }, turn, visits, seed)
        }
    } };
    (@rule $type:ty) => { $crate::__export_roles! { @calls
        fn army_api_rule_new() -> ::std::boxed::Box<$crate::glue::MadeRule> {
            $crate::glue::MadeRule::rule()
        }
        fn army_api_rule_points(rule: &mut $crate::glue::MadeRule, numbers: *const u32, length: usize) -> *const [f64; 2] {
            rule.points::<$type>(unsafe { ::std::slice::from_raw_parts(numbers, 3 * length) })
        }
    } };
    (@$role:ident $type:ty) => {};
    ($($role:ident : $type:ty),+) => {
        $($crate::__export_roles! { @$role $type })+
        $crate::__export_roles! { @calls
            fn army_api_version() -> u32 { 1 }
            fn army_api_room(words: usize) -> *mut u32 { $crate::glue::room(words) }
            fn army_api_last_panic() -> u64 { $crate::glue::last_panic() }
        }
    };
}
