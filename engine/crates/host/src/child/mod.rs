//! The worker's side: load the libraries and do the job.

use super::mailbox::Outbox;
use super::player::AnyBot;
use super::shared::{Shared, Stage, Status};
use super::{Job, Message, Task, os, play, sandbox, script};
use crate::blotto_match::Rules;
use crate::game::Role;
use crate::mix::{self, MixBot};
use crate::outcome::{Culprit, Fault, Faultless};
use crate::plugin::instance::{self, Gate};
use crate::plugin::load::{load, load_again};
use anyhow::Context;
use army_api::abi::PluginRef;
use blotto::solve::Equilibrium;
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
    libraries: Vec<Opened>,
}

enum Opened {
    Plugin(PluginRef),
    Mix(Equilibrium),
}

impl Loaded<'_> {
    fn library_of(&self, culprit: Culprit) -> &Opened {
        &self.libraries[self
            .job
            .library_of(culprit, self.status.game.load(Relaxed))
            .expect("the job has this plugin")]
    }

    /// The way into the plugin that plays a seat or the board in the current game.
    pub fn gate(&self, culprit: Culprit) -> Faultless<Gate<'static>> {
        match self.library_of(culprit) {
            &Opened::Plugin(plugin) => Ok(Gate::new(plugin, culprit, self.status.running)),
            Opened::Mix(_) => Err(Fault::new(culprit, "is a mix, and can only play Blotto")),
        }
    }

    pub fn bot(&self, seat: usize, rules: &Rules, seed: u64) -> Faultless<AnyBot> {
        let culprit = Culprit::Seat(seat);
        match self.library_of(culprit) {
            Opened::Plugin(_) => self.gate(culprit)?.bot(rules, seed).map(AnyBot::Plugin),
            Opened::Mix(solved) => MixBot::new(solved, rules, seed)
                .map(AnyBot::Mix)
                .map_err(|cause| Fault::new(culprit, cause)),
        }
    }

    fn roles(&self) -> Vec<Role> {
        match self.libraries[0] {
            Opened::Plugin(plugin) => instance::roles(plugin),
            Opened::Mix(_) => vec![Role::Bot],
        }
    }
}

pub fn perform(job: &Job, status: Status<'static>, send: &mut dyn FnMut(Message)) {
    status.game.store(job.first_game(), Relaxed);
    status.enter(Stage::Loading);
    match load_all(job, status) {
        Err(reason) => send(Message::Refused(reason)),
        Ok(loaded) => match &job.task {
            Task::Describe => send(Message::Roles(loaded.roles())),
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
    // Every library is described before it is given any other task.
    let load = if matches!(job.task, Task::Describe) { load } else { load_again };
    let mut libraries = Vec::new();
    for (index, (path, account)) in
        job.libraries.iter().map(Path::new).zip(status.accounts).enumerate()
    {
        libraries.push(if mix::is_mix(path) {
            Opened::Mix(mix::parse(
                &std::fs::read(path).map_err(|error| format!("cannot be read: {error}"))?,
            )?)
        } else {
            let load_and_attach = || load(path).inspect(|plugin| plugin.attach()(account));
            Opened::Plugin(
                status.running.during(job.user_of(index, job.first_game()), load_and_attach)?,
            )
        });
    }
    Ok(Loaded { job, status, libraries })
}
