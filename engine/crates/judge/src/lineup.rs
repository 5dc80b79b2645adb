//! From names and paths to plugins that are built, known to load, and ready for their seats.

use crate::parallel;
use crate::sealing::{GET_SEALED, compile, compiler};
use crate::seating::{MOST_COPIES, Seating};
use crate::store::{Entry, Exclusion};
use games::game::LibraryKind;
use games::game::{Game, Limits, Role};
use host::{Isolation, Message, Offers, Task};
use notice::Notices;
use notice::problem::Problem;
use notice::text::{printable, shorten};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Once;
use workshop::{Attempt, Cache, Catalog, Found, Library, Unusable, Workshop};

/// A plugin's name or path, as the user gave it.
#[derive(Clone, Debug)]
pub struct Mention {
    pub text: String,
    /// The folder that a path starts from.
    pub folder: PathBuf,
    pub place: Option<String>,
}

impl Mention {
    pub fn on_command_line(text: &str) -> Self {
        Self { text: text.to_owned(), folder: PathBuf::new(), place: None }
    }

    /// Points a problem at this mention, if it was in a file.
    pub fn locate(&self, problem: Problem) -> Problem {
        Problem { place: self.place.clone().or(problem.place), ..problem }
    }
}

#[derive(Clone, Debug)]
pub struct Plugin {
    pub name: String,
    /// Where it was found.
    pub path: PathBuf,
    pub library: Library,
    pub roles: Vec<Role>,
    /// Sorted, but not yet checked.
    pub effect_names: Vec<String>,
    /// Whether its bot is told of any scoring but the handout's.
    pub sees_scoring: bool,
}

impl Plugin {
    /// Its roles, as a list for a sentence.
    pub fn offers(&self) -> String {
        self.roles.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ")
    }

    /// Its row in a store.
    pub(crate) fn entry(&self, exclusion: Option<Exclusion>) -> Entry {
        let (name, hash) = (self.name.clone(), self.library.hash.clone());
        Entry { name, hash, path: self.path.clone(), exclusion }
    }

    pub fn is_sealed(&self) -> bool {
        self.library.kind == LibraryKind::Compiled
    }

    pub fn offering(self, role: Role) -> Result<Self, Unusable> {
        if self.roles.contains(&role) {
            return Ok(self);
        }
        let reason = format!("has no {}; it offers only: {}", role.name(), self.offers());
        Err(Unusable::new(
            reason,
            format!("choose another plugin, or add `{}: YourType` to its `export!`", role.name()),
        ))
    }
}

/// Makes installed plugins ready to play.
pub struct Recruiter {
    pub catalog: Catalog,
    pub workshop: Workshop,
    pub isolation: Isolation,
    pub notices: Notices,
    pub is_sealed: bool,
    limits: Limits,
    unconfined: Once,
}

impl Recruiter {
    pub fn new(catalog: Catalog, timeout: Option<f64>, notices: Notices) -> anyhow::Result<Self> {
        // Loading takes milliseconds, so a large game's long timeout is no reason to wait for it.
        let limits = Limits::USUAL
            .with_timeout(timeout.map(|timeout| timeout.clamp(1.0, Limits::USUAL.timeout)));
        Ok(Self {
            catalog,
            workshop: Workshop::new(Cache::locate()?, notices),
            isolation: Isolation::Worker,
            notices,
            is_sealed: false,
            limits,
            unconfined: Once::new(),
        })
    }

    /// Chooses between native libraries and sealed modules, for all but add-ons.
    pub fn sealed(mut self, is_sealed: bool) -> Result<Self, Problem> {
        if is_sealed {
            compiler()?;
        }
        self.is_sealed = is_sealed;
        self.catalog.prefer(self.kind());
        Ok(self)
    }

    fn kind(&self) -> LibraryKind {
        if self.is_sealed { LibraryKind::Module } else { LibraryKind::Native }
    }

    /// Builds a plugin if need be, and asks a worker what it offers.
    pub fn ready(&self, found: &Found) -> Attempt<Plugin> {
        self.ready_as(found, self.kind())
    }

    pub fn ready_as(&self, found: &Found, kind: LibraryKind) -> Attempt<Plugin> {
        let found = found.fitting(kind);
        let library = match self.workshop.prepare(&found, kind)? {
            Ok(module) if module.kind == LibraryKind::Module => match compiler() {
                Ok(compiler) => self.workshop.compiled(&module, &compiler, || compile(&module))?,
                Err(lack) => {
                    Err(Unusable::new(format!("is a module, and {}", lack.cause), GET_SEALED))
                }
            },
            other => other,
        };
        library.map_or_else(|unusable| Ok(Err(unusable)), |library| self.describe(&found, library))
    }

    /// Readies several side by side, and returns them in their order.
    pub fn ready_all(&self, found: &[Found]) -> anyhow::Result<Vec<Result<Plugin, Unusable>>> {
        let jobs = if self.isolation == Isolation::Worker { parallel::cores() } else { 1 };
        parallel::map(jobs, found.iter(), |found| self.ready(found))
    }

    fn describe(&self, found: &Found, library: Library) -> Attempt<Plugin> {
        let mut answer = Err("gave no answer when it was loaded".to_owned());
        let seating = Seating::new([&library], [None; 2])?;
        let ended = seating.run(Task::Describe, self.limits, self.isolation, &mut |message| {
            match message {
                Message::Offers(offers) => answer = Ok(offers),
                Message::Refused(reason) => answer = Err(reason),
                _ => {}
            }
            Ok(())
        })?;
        if let Some(lacking) = &ended.lacking {
            let advice = "so plugins can do what you can; play only code that you trust";
            let warn =
                || self.notices.warning(format_args!("this system has no {lacking}, {advice}"));
            self.unconfined.call_once(warn);
        }
        if let Some(fault) = ended.fault() {
            let advice = "look at what the library runs as it loads, or build it again";
            let is_unsettled = fault.is_timeout;
            return Ok(Err(Unusable { is_unsettled, ..Unusable::new(&fault.message, advice) }));
        }
        Ok(answer
            .map(|Offers { roles, effect_names, sees_scoring }| Plugin {
                name: found.name.clone(),
                path: found.path.clone(),
                library,
                roles,
                effect_names,
                sees_scoring,
            })
            .map_err(|reason| {
                Unusable::new(
                    reason,
                    "build it from a crate that uses this engine's army-api and its `export!`",
                )
            }))
    }

    pub fn find(&self, mention: &Mention, role: Option<Role>) -> Result<Found, Problem> {
        self.catalog
            .find(&mention.text, &mention.folder, role)
            .map_err(|problem| mention.locate(problem))
    }

    pub fn require(&self, mention: &Mention, role: Role) -> anyhow::Result<Plugin> {
        let found = self.find(mention, Some(role))?;
        let kind = if role.is_add_on() { LibraryKind::Native } else { self.kind() };
        Ok(insist(mention, &found, self.ready_as(&found, kind)?, role)?)
    }

    pub fn board_for(&self, game: &Game, board: &Mention) -> anyhow::Result<Option<Plugin>> {
        match game {
            Game::Battle(_) => self.require(board, Role::Board).map(Some),
            Game::Blotto(_) => Ok(None),
        }
    }

    /// Those that are named, or else installed ones for this many seats.
    pub fn players(
        &self,
        named: Option<&[Mention]>,
        seats: usize,
        role: Role,
    ) -> anyhow::Result<Vec<Plugin>> {
        let players = match named {
            Some(mentions) => self.named_players(mentions, role)?,
            None => self.installed_players(seats, role)?,
        };
        warn_of_shared_statics(&players, self.notices);
        Ok(players)
    }

    fn named_players(&self, mentions: &[Mention], role: Role) -> anyhow::Result<Vec<Plugin>> {
        let mut seen = HashSet::new();
        let distinct: Vec<&Mention> = mentions.iter().filter(|it| seen.insert(&it.text)).collect();
        let found = distinct.iter().map(|mention| self.find(mention, Some(role)));
        let mut found = found.collect::<Result<Vec<_>, _>>()?;
        workshop::tell_apart(&mut found);
        let mut ready = HashMap::new();
        for ((mention, found), plugin) in distinct.iter().zip(&found).zip(self.ready_all(&found)?) {
            ready.insert(&mention.text, insist(mention, found, plugin, role)?);
        }
        Ok(mentions.iter().map(|mention| ready[&mention.text].clone()).collect())
    }

    /// The installed players in name order, and round again if there are more seats.
    fn installed_players(&self, seats: usize, role: Role) -> anyhow::Result<Vec<Plugin>> {
        let mut players = Vec::new();
        for found in self.catalog.visible()? {
            match self.ready(found)? {
                Ok(plugin) => players.extend(plugin.offering(role)),
                Err(unusable) => self.notices.warning(format_args!(
                    "{} is passed over: it {}",
                    printable(&found.name),
                    unusable.reason
                )),
            }
            if players.len() == seats {
                break;
            }
        }
        if players.is_empty() {
            let problem = Problem::new(format!("no {} is installed", role.name()));
            return Err(problem.help(workshop::NONE_INSTALLED).into());
        }
        Ok(players.iter().cycle().take(seats).cloned().collect())
    }
}

/// The plugin that the user asked for, or the error that says why it cannot have `role`.
fn insist(
    mention: &Mention,
    found: &Found,
    plugin: Result<Plugin, Unusable>,
    role: Role,
) -> Result<Plugin, Problem> {
    plugin.and_then(|plugin| plugin.offering(role)).map_err(
        |Unusable { reason, advice, .. }| {
            let cause = format!("{} ({}) {reason}", printable(&found.name), found.path.display());
            mention.locate(Problem::new(cause).help(advice))
        },
    )
}

/// Names the bots that will play as if `game` had the handout's scoring, when it has not.
pub fn note_blind_bots<'a>(
    game: &Game,
    bots: impl IntoIterator<Item = &'a Plugin>,
    notices: Notices,
) {
    if game.other_scoring().is_none() {
        return;
    }
    let blind = bots.into_iter().filter(|bot| !bot.sees_scoring);
    let (mixes, built): (Vec<_>, _) = blind.partition(|bot| bot.library.kind == LibraryKind::Mix);
    for (bots, why) in [
        (
            built,
            "A bot that was built before there were such rules must be built again to see them.",
        ),
        (mixes, "A mix is solved for the handout's rules."),
    ] {
        let names: BTreeSet<&str> = bots.iter().map(|bot| bot.name.as_str()).collect();
        if !names.is_empty() {
            let names = printable(&shorten(&Vec::from_iter(names).join(", "), 300));
            notices
                .note(format_args!("{names} will play, but cannot see this match's rules. {why}"));
        }
    }
}

fn warn_of_shared_statics(players: &[Plugin], notices: Notices) {
    let mut seats = HashMap::new();
    for player in players.iter().filter(|player| !player.is_sealed()) {
        let seats = seats.entry(&player.library.hash).or_insert(0);
        *seats += 1;
        if *seats == MOST_COPIES + 1 {
            notices.warning(format_args!(
                "{} has more than {MOST_COPIES} seats, so the later ones share its global variables",
                printable(&player.name)
            ));
        }
    }
}
