//! Ranks or beats a contest beside its rule, since a message for each game would cost far more
//! than the game.

use super::loaded::Loaded;
use crate::protocol::Message;
use crate::protocol::contest::{Inquiry, Question};
use crate::protocol::shared::{Stage, Status};
use blotto::{Battlefields, Field, Scoring};
use games::outcome::{Culprit, Fault, OrFault};
use games::rule::Rule;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The sandbox allows no other.
const THREADS: usize = 1;
const RESULTS_A_MESSAGE: usize = 10_000;

pub fn answer(loaded: &Loaded, inquiry: &Inquiry, send: &mut dyn FnMut(Message)) -> OrFault<()> {
    let (rule, status) = (loaded.rule(Culprit::Seat(0))?, loaded.status);
    let points = move |values: &[u32], first: &[u32], second: &[u32]| {
        // The watchdog's limit is for one game.
        status.game.store(status.game.load(Relaxed) + 1, Relaxed);
        // A fault unwinds, which spares the searches a check in every inner loop.
        rule.points(values, first, second).unwrap_or_else(|fault| resume_unwind(fault))
    };
    let field = Field {
        battlefields: Battlefields::new(inquiry.values.to_vec()),
        scoring: Scoring::Custom(Arc::new(points)),
        units: inquiry.units,
        counts: inquiry.counts.to_vec(),
    };
    status.enter(Stage::Playing);
    catch_unwind(AssertUnwindSafe(|| work_out(&field, &inquiry.question, status, send)))
        .map_err(|cause| cause.downcast::<Fault>().unwrap_or_else(|bug| resume_unwind(bug)))
}

fn work_out(field: &Field, question: &Question, status: Status, send: &mut dyn FnMut(Message)) {
    match question {
        Question::AllPairs => {
            let done = |entries| _ = status.turn.fetch_add(entries as u64, Relaxed);
            let results = blotto::all_pairs(field, THREADS, done);
            results.chunks(RESULTS_A_MESSAGE).for_each(|part| send(Message::Results(part.into())));
        }
        &Question::Beat { ranking, allows_short } => {
            let must_stop = || status.must_stop.load(Relaxed) != 0;
            let best = blotto::beat::beat(field, ranking, allows_short, THREADS, &must_stop)
                .expect("only the exact search for points has a limit");
            send(Message::Best(best.allocation, best.results, best.bound));
        }
    }
}
