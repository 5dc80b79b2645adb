//! The worker's side: load the libraries and do the job.

use super::mailbox::Outbox;
use super::shared::{Shared, Stage, Status};
use super::{Job, Message, Task, os, play, sandbox, script};
use crate::outcome::Culprit;
use crate::plugin::instance::{self, Gate};
use crate::plugin::load::load;
use anyhow::Context;
use army_api::abi::PluginRef;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

/// The whole life of a worker process.
pub fn serve() -> anyhow::Result<()> {
    let (shared, job) =
        Shared::from_stdin().context("only the engine itself can start a worker")?;
    let status = Box::leak(Box::new(shared)).status();
    let mut outbox = Outbox::new(status.mailbox, os::become_worker()?);
    os::with_usual_stack(move || {
        let mut send = |message| outbox.send(&message).unwrap_or_else(|_| os::exit_now());
        let lacking = sandbox::enter(&job);
        if !lacking.is_empty() {
            send(Message::Unconfined(lacking.join(" or ")));
        }
        perform(&job, status, &mut send);
        // No destructor or exit handler of a plugin may run after the last result.
        os::exit_now()
    })
}

/// A job whose libraries are loaded.
pub struct Loaded<'a> {
    pub job: &'a Job<'a>,
    pub status: Status<'static>,
    plugins: Vec<PluginRef>,
}

impl Loaded<'_> {
    /// The way into the plugin that plays a seat or the board in the current game.
    pub fn gate(&self, culprit: Culprit) -> Gate<'static> {
        let library = self
            .job
            .library_of(culprit, self.status.game.load(Relaxed))
            .expect("the job has this plugin");
        Gate::new(self.plugins[library], culprit, self.status.running)
    }
}

pub fn perform(job: &Job, status: Status<'static>, send: &mut dyn FnMut(Message)) {
    status.game.store(job.first_game(), Relaxed);
    status.enter(Stage::Loading);
    match load_all(job, status) {
        Err(reason) => send(Message::Refused(reason)),
        Ok(loaded) => match &job.task {
            Task::Describe => send(Message::Roles(instance::roles(loaded.plugins[0]))),
            Task::Perform(script) => script::perform(&loaded, script, send)
                .unwrap_or_else(|fault| send(Message::Fault(fault))),
            Task::Play { game, seed, games, logs_events } => {
                play::play(&loaded, game, *seed, games.clone(), *logs_events, send)
            }
        },
    }
    status.enter(Stage::Finished);
}

fn load_all<'a>(job: &'a Job, status: Status<'static>) -> Result<Loaded<'a>, String> {
    let mut plugins = Vec::new();
    for (index, (path, account)) in job.libraries.iter().zip(status.accounts).enumerate() {
        let load_and_attach = || load(Path::new(path)).inspect(|plugin| plugin.attach()(account));
        plugins.push(status.running.during(job.user_of(index, job.first_game()), load_and_attach)?);
    }
    Ok(Loaded { job, status, plugins })
}
