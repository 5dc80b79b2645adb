//! Shares work between threads.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Runs `work` on each item on `jobs` threads, and gives each result to `collect` on this one, in
/// no fixed order. Items are taken as needed. The first error stops it, once the results that were
/// under way have been collected.
pub fn for_each<I: Send, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> anyhow::Result<R> + Sync,
    mut collect: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let jobs = jobs.min(items.size_hint().1.unwrap_or(usize::MAX));
    let (items, has_failed) = (Mutex::new(items), AtomicBool::new(false));
    let next = || items.lock().ok()?.next().filter(|_| !has_failed.load(Relaxed));
    // With room for the results that arrive while `collect` waits for the disk.
    let (sender, results) = mpsc::sync_channel(64);
    thread::scope(|scope| {
        for _ in 0..jobs {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|item| sender.send(work(item)).ok())
            });
        }
        drop(sender);
        let mut outcome = Ok(());
        for result in results {
            outcome = outcome.and(result.and_then(&mut collect));
            has_failed.store(outcome.is_err(), Relaxed);
        }
        outcome
    })
}

/// As [`for_each`], but `collect` gets the results in the order of the items, and may stop it. What
/// was under way is then dropped, so nothing that `collect` sees depends on `jobs`.
pub fn in_order<I: Send, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> anyhow::Result<R> + Sync,
    mut collect: impl FnMut(R) -> ControlFlow<()>,
) -> anyhow::Result<()> {
    let (mut early, mut due, has_stopped) = (BTreeMap::new(), 0, AtomicBool::new(false));
    let items = items.enumerate().take_while(|_| !has_stopped.load(Relaxed));
    let work = |(index, item)| Ok((index, work(item)?));
    for_each(jobs, items, work, |(index, result)| {
        early.insert(index, result);
        while !has_stopped.load(Relaxed)
            && let Some(result) = early.remove(&due)
        {
            due += 1;
            has_stopped.store(collect(result).is_break(), Relaxed);
        }
        Ok(())
    })
}

/// As [`in_order`], but it is an error of `collect`'s that stops it.
pub fn try_in_order<I: Send, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> anyhow::Result<R> + Sync,
    mut collect: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut collected = Ok(());
    in_order(jobs, items, work, |result| {
        collected = collect(result);
        if collected.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    collected
}

/// As [`for_each`], but it returns the results, in the order of the items.
pub fn map<I: Send, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> anyhow::Result<R> + Sync,
) -> anyhow::Result<Vec<R>> {
    let mut results = BTreeMap::new();
    let work = |(index, item)| Ok((index, work(item)?));
    for_each(jobs, items.enumerate(), work, |(index, result)| {
        results.insert(index, result);
        Ok(())
    })?;
    Ok(results.into_values().collect())
}
