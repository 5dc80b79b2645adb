//! What is inside a loaded library, behind safe calls.

use crate::protocol::Running;
use abi_stable::prefix_type::{PrefixRefTrait, PrefixTypeTrait, WithMetadata};
use abi_stable::std_types::{ROption, RSlice, RStr};
use army_api::abi::{
    self, ArmyCallsRef, BoardCallsRef, BotCallsRef, EffectsCallsRef, PluginRef, RuleCallsRef,
};
use games::battle::effects::{self, Becomes, Cast, EffectSet, Visit};
use games::battle::{self, Answer, Reply, Squad};
use games::blotto_match;
use games::game::Role;
use games::outcome::{Culprit, Fault, OrFault};
use games::rule;
use notice::text::shorten;

pub fn roles(plugin: PluginRef) -> Vec<Role> {
    let offers = [
        (Role::Army, plugin.army().is_some()),
        (Role::Board, plugin.board().is_some()),
        (Role::Bot, plugin.bot().is_some()),
        (Role::Effects, plugin.effects().is_some_and(|calls| calls.is_some())),
        (Role::Rule, plugin.rule().is_some_and(|calls| calls.is_some())),
    ];
    offers.into_iter().filter_map(|(role, is_offered)| is_offered.then_some(role)).collect()
}

/// The one way into a plugin's code.
pub struct Gate<'a> {
    plugin: PluginRef,
    culprit: Culprit,
    code: u64,
    running: Running<'a>,
    total_count: u64,
}

impl<'a> Gate<'a> {
    pub fn new(plugin: PluginRef, culprit: Culprit, running: Running<'a>) -> Self {
        Self { plugin, culprit, code: Running::code(culprit), running, total_count: 0 }
    }

    #[inline(always)]
    fn call<T: Copy>(&mut self, call: impl FnOnce() -> abi::Reply<T>) -> Reply<T> {
        self.call_and_read(call, |&value| value)
    }

    /// The reply is read where it lies, field by field. A wide load of what was just stored in
    /// narrow pieces stalls the processor, and that was a tenth of a game's time.
    #[inline(always)]
    fn call_and_read<T, U>(
        &mut self,
        call: impl FnOnce() -> abi::Reply<T>,
        read: impl FnOnce(&T) -> U,
    ) -> Reply<U> {
        let ROption::RSome(reply) = &self.running.while_code(self.code, call) else {
            return Err(self.panicked());
        };
        let Some(cost) = reply.total_count.checked_sub(self.total_count) else {
            return Err(Fault::new(self.culprit, "lowered its count"));
        };
        self.total_count = reply.total_count;
        Ok(Answer { value: read(&reply.value), cost })
    }

    #[cold]
    fn panicked(&self) -> Box<Fault> {
        // SAFETY: the text is copied at once, and one thread makes all the calls to a plugin.
        let copy = || shorten(unsafe { self.plugin.lend_last_panic() }, 1000);
        let report = self.running.during(self.culprit, copy);
        Fault::new(self.culprit, format!("panicked at {report}"))
    }

    fn create<C, P: PrefixTypeTrait>(
        mut self,
        calls: ROption<C>,
        params: P,
        create: impl FnOnce(&C) -> unsafe extern "C" fn(P::PrefixRef) -> abi::Reply<abi::Instance>,
        release: impl FnOnce(&C) -> unsafe extern "C" fn(abi::Instance) -> ROption<()>,
    ) -> OrFault<Instance<'a, C>> {
        let calls = calls
            .into_option()
            .ok_or_else(|| Fault::new(self.culprit, "no longer offers its role"))?;
        let params = WithMetadata::new(params);
        // SAFETY: the parameters outlive the call, which is as long as the plugin may use them.
        let handle = self
            .call(|| unsafe {
                create(&calls)(PrefixRefTrait::from_prefix_ref(params.as_prefix()))
            })?
            .value;
        Ok(Instance { gate: self, release: release(&calls), calls, handle })
    }

    pub fn army(self, max_strength: u32) -> OrFault<Army<'a>> {
        let calls = self.plugin.army();
        self.create(
            calls,
            abi::ArmyParams { max_strength },
            |calls| calls.create(),
            |calls| calls.release(),
        )
    }

    pub fn bot(self, rules: &blotto_match::MatchRules, seed: u64) -> OrFault<Bot<'a>> {
        let margins = rules.house.margins(rules.values.len());
        // SAFETY: all three outlive `create`, which is as long as the plugin may use them.
        let (values, margins, rule) = unsafe {
            let lend = |numbers: &[u32]| RSlice::from_raw_parts(numbers.as_ptr(), numbers.len());
            let name = rules.rule.as_ref().map(|rule| &rule.plugin);
            let name = name.map(|name| RStr::from_raw_parts(name.as_ptr(), name.len()));
            (lend(&rules.values), lend(&margins), name.into())
        };
        let params = abi::BotParams {
            values,
            units: rules.units,
            rounds: rules.rounds,
            seed,
            margins,
            splits_ties: rules.house.ties.are_split(),
            streak: rules.house.streak.into(),
            rule,
        };
        let calls = self.plugin.bot();
        self.create(calls, params, |calls| calls.create(), |calls| calls.release())
    }

    pub fn effects(self, max_strength: u32) -> OrFault<Effects<'a>> {
        // A plugin that was built before there were effects lacks the field.
        let calls = self.plugin.effects().unwrap_or(ROption::RNone);
        self.create(
            calls,
            abi::EffectsParams { max_strength },
            |calls| calls.create(),
            |calls| calls.release(),
        )
    }

    pub fn rule(self) -> OrFault<Rule<'a>> {
        let calls = self.plugin.rule().and_then(ROption::into_option);
        let calls = calls.ok_or_else(|| Fault::new(self.culprit, "no longer offers its role"))?;
        Ok(Rule { gate: self, calls })
    }

    pub fn board(self, size: u32) -> OrFault<Board<'a>> {
        let calls = self.plugin.board();
        self.create(
            calls,
            abi::BoardParams { size },
            |calls| calls.create(),
            |calls| calls.release(),
        )
    }
}

/// `handle` came from `calls`, and is live until `release` takes this. It is not `Send`. That is
/// all that the ABI asks, so it is the reason that each call below is safe.
///
/// Dropping it only leaks, because a plugin's destructor can fault and `Drop` could not say so.
pub struct Instance<'a, C> {
    gate: Gate<'a>,
    calls: C,
    handle: abi::Instance,
    release: unsafe extern "C" fn(abi::Instance) -> ROption<()>,
}

pub type Army<'a> = Instance<'a, ArmyCallsRef>;
pub type Board<'a> = Instance<'a, BoardCallsRef>;
pub type Effects<'a> = Instance<'a, EffectsCallsRef>;
pub type Bot<'a> = Instance<'a, BotCallsRef>;

impl<C> Instance<'_, C> {
    pub fn total_count(&self) -> u64 {
        self.gate.total_count
    }

    pub fn release(self) -> OrFault<()> {
        // SAFETY: see `Instance`.
        let released =
            self.gate.running.during(self.gate.culprit, || unsafe { (self.release)(self.handle) });
        released.into_option().ok_or_else(|| self.gate.panicked())
    }
}

impl Army<'_> {
    /// The heap bytes in lists on its meter.
    pub fn list_bytes(&self) -> u64 {
        // SAFETY: see `Instance`.
        unsafe { self.calls.list_bytes()(self.handle) }
    }
}

impl Board<'_> {
    /// The heap bytes in lists on its meter.
    pub fn list_bytes(&self) -> u64 {
        // SAFETY: see `Instance`.
        unsafe { self.calls.list_bytes()(self.handle) }
    }
}

impl battle::Army for Army<'_> {
    #[inline(always)]
    fn insert(&mut self, [man, elf, dwarf]: Squad) -> Reply<()> {
        // SAFETY: see `Instance`.
        self.gate.call(|| unsafe { self.calls.insert()(self.handle, &[man, elf, dwarf]) })
    }

    #[inline(always)]
    fn remove_max(&mut self) -> Reply<Squad> {
        // SAFETY: see `Instance`.
        let call = || unsafe { self.calls.remove_max()(self.handle) };
        self.gate.call_and_read(call, |&[man, elf, dwarf]| [man, elf, dwarf])
    }

    #[inline(always)]
    fn is_empty(&mut self) -> Reply<bool> {
        // SAFETY: see `Instance`.
        self.gate.call(|| unsafe { self.calls.is_empty()(self.handle) })
    }
}

impl battle::Board for Board<'_> {
    #[inline(always)]
    fn layout_get(&mut self, [row, column]: [i64; 2]) -> Reply<&str> {
        // SAFETY: see `Instance`. The answer borrows `self`, so it cannot outlast the next call.
        let answer =
            self.gate.call(|| unsafe { self.calls.layout_get()(self.handle, row, column) })?;
        Ok(answer.map(|land| land.as_str()))
    }

    #[inline(always)]
    fn layout_replace(&mut self, [row, column]: [i64; 2], land: &str) -> Reply<()> {
        // SAFETY: see `Instance`.
        self.gate
            .call(|| unsafe { self.calls.layout_replace()(self.handle, row, column, land.into()) })
    }

    #[inline(always)]
    fn map_get(&mut self, key: &str) -> Reply<Option<i64>> {
        // SAFETY: see `Instance`.
        let answer = self.gate.call(|| unsafe { self.calls.map_get()(self.handle, key.into()) })?;
        Ok(answer.map(ROption::into_option))
    }

    #[inline(always)]
    fn map_put(&mut self, key: &str, value: i64) -> Reply<()> {
        // SAFETY: see `Instance`.
        self.gate.call(|| unsafe { self.calls.map_put()(self.handle, key.into(), value) })
    }
}

impl blotto_match::Bot for Bot<'_> {
    fn allocate(&mut self) -> OrFault<&[u32]> {
        // SAFETY: see `Instance`. The answer borrows `self`, so it cannot outlast the next call.
        Ok(self.gate.call(|| unsafe { self.calls.allocate()(self.handle) })?.value.as_slice())
    }

    fn observe(&mut self, mine: &[u32], theirs: &[u32]) -> OrFault<()> {
        // SAFETY: see `Instance`.
        self.gate
            .call(|| unsafe { self.calls.observe()(self.handle, mine.into(), theirs.into()) })
            .map(drop)
    }
}

impl Effects<'_> {
    /// Sorted. Past any limit on them, they are cut to just over it.
    pub fn names(&mut self) -> OrFault<Vec<String>> {
        let mut names = Vec::new();
        for index in 0..=EffectSet::MOST_NAMES as u32 {
            // SAFETY: see `Instance`.
            let name = self.gate.call(|| unsafe { self.calls.name()(self.handle, index) })?.value;
            let ROption::RSome(name) = name else { break };
            names.push(shorten(&name, 100));
        }
        names.sort();
        Ok(names)
    }
}

impl effects::Effects for Effects<'_> {
    fn cast(&mut self, name: &str, Visit { turn, visits, dice_seed }: Visit) -> OrFault<Cast> {
        // SAFETY: see `Instance`. The answer is copied before the next call.
        let call =
            || unsafe { self.calls.cast()(self.handle, name.into(), turn, visits, dice_seed) };
        let read = |cast: &abi::Cast| (cast.recruits, cast.starves, cast.value, cast.function);
        let (recruits, starves, value, function) = self.gate.call_and_read(call, read)?.value;
        let function = || Becomes::Function(shorten(function.map_or(name, |it| it.as_str()), 100));
        Ok(Cast {
            recruits: recruits.iter().copied().take(Cast::MOST_SQUADS + 1).collect(),
            starves,
            becomes: value.into_option().map_or_else(function, Becomes::Value),
        })
    }
}

/// A rule has no instance, and nothing to release.
pub struct Rule<'a> {
    gate: Gate<'a>,
    calls: RuleCallsRef,
}

impl rule::Rule for Rule<'_> {
    fn culprit(&self) -> Culprit {
        self.gate.culprit
    }

    #[inline(always)]
    fn ask(&self, values: &[u32], first: &[u32], second: &[u32]) -> OrFault<[f64; 2]> {
        let call = || self.calls.points()(values.into(), first.into(), second.into());
        let answer = self.gate.running.while_code(self.gate.code, call);
        answer.into_option().ok_or_else(|| self.gate.panicked())
    }
}
