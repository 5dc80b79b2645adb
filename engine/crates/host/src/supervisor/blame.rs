//! Whose fault a worker's death was, and how to tell them.

use crate::os;
use crate::protocol::Job;
use crate::protocol::shared::{Stage, Status};
use games::outcome::{Culprit, Fault};
use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy)]
pub enum Cause {
    Timeout { culprit: Culprit, game: u64, was_asleep: bool },
    Memory,
    Garbled,
    Exit(ExitStatus),
}

pub fn fault(job: &Job, status: Status, cause: Cause) -> Box<Fault> {
    let game = status.game.load(Relaxed);
    let running = match status.running.culprit() {
        Culprit::Seat(seat) if seat >= job.players.len() => Culprit::Unknown,
        culprit => culprit,
    };
    let when = match status.stage() {
        Stage::Loading => " while it was being loaded",
        Stage::Making => " while it was being made",
        Stage::Dropping => " while it was being dropped",
        _ => "",
    };
    // Rust aborts when an allocation fails. Any other refusal is one that its plugin lived through.
    let aborted = matches!(cause, Cause::Exit(exit) if os::is_abort(exit));
    let running_library = job.library_of(running, game);
    let refused = (running_library.filter(|_| aborted))
        .map_or(0, |library| status.accounts[library].refused_bytes.load(Relaxed));
    let out_of_memory = matches!(cause, Cause::Memory)
        || refused > 0
        || (aborted && status.engine_was_refused.load(Relaxed) != 0);
    let memory_message =
        format!("used more than the memory limit of {} MiB", job.limits.memory_bytes >> 20);

    // The limit covers the whole worker, so the allocation that failed may be the hog's opponent's.
    let demands = status.accounts.iter().enumerate().map(|(library, account)| {
        let asked = if running_library == Some(library) { refused } else { 0 };
        (library, account.live_bytes.load(Relaxed).saturating_add(asked))
    });
    let hog = demands.max_by_key(|&(_, bytes)| bytes);
    let hogs_share =
        if out_of_memory { job.limits.memory_bytes / 8 } else { job.limits.memory_bytes / 10 * 9 };
    if let Some((library, _)) = hog.filter(|&(_, bytes)| bytes > hogs_share) {
        let is_running = running_library == Some(library);
        return Fault::new(
            if is_running { running } else { job.user_of(library, game) },
            memory_message,
        );
    }

    let what = match cause {
        Cause::Timeout { culprit, game: sampled_game, was_asleep } => {
            // The worker may have gone on to the next game, and changed seats, before it was stopped.
            let library = job.library_of(culprit, sampled_game).filter(|_| game != sampled_game);
            let culprit = library.map_or(culprit, |library| job.user_of(library, game));
            let doing = if was_asleep { "slept or waited" } else { "ran" };
            let when = if status.stage() == Stage::Loading { when } else { "" };
            let message =
                format!("timed out: it {doing} past the limit of {} s{when}", job.limits.timeout);
            return Box::new(Fault { culprit, message, is_timeout: true });
        }
        Cause::Garbled => "wrote over the engine's results".to_owned(),
        Cause::Exit(_) if status.stack_overflowed.load(Relaxed) != 0 => {
            os::STACK_OVERFLOW.to_owned()
        }
        Cause::Exit(exit) if !out_of_memory => os::describe(exit),
        Cause::Exit(_) | Cause::Memory => memory_message,
    };
    Fault::new(running, what + when)
}
