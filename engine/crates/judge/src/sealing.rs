//! Has a worker compile a module, since a module from outside may be made to stall a compiler.

use crate::seating::Seating;
use games::game::Limits;
use host::{Isolation, Message, Task};
use notice::problem::Problem;
use workshop::{Attempt, Blame, Library, Unusable};

pub const GET_SEALED: &str =
    "build it again without `--no-default-features`, or trust the plugins with --native";

/// A name for what compiles modules.
pub fn compiler() -> Result<String, Problem> {
    host::compiler()
        .ok_or_else(|| Problem::new("this engine was built without sealed games").help(GET_SEALED))
}

pub fn compile(module: &Library) -> Attempt<Vec<u8>> {
    let (mut code, mut refusal) = (Vec::new(), None);
    let seating = Seating::new([module], [None; 2])?;
    let ended = seating.run(Task::Compile, Limits::USUAL, Isolation::Worker, &mut |message| {
        match message {
            Message::Compiled(part) => code.extend(part),
            Message::Refused(reason) => refusal = Some(reason),
            _ => {}
        }
        Ok(())
    })?;
    let Limits { timeout, memory_bytes } = Limits::USUAL;
    let too_much =
        |_| format!("could not be compiled within {timeout} s and {} MiB", memory_bytes >> 20);
    let advice = "give the crate's folder, or build it with `cargo build --release --target wasm32-unknown-unknown`";
    let blame = if refusal.is_some() { Blame::Sealing } else { Blame::Machine };
    let unusable = |reason| Unusable::new(reason, advice).blame(blame);
    Ok(refusal.or(ended.fault().map(too_much)).map(unusable).map_or(Ok(code), Err))
}
