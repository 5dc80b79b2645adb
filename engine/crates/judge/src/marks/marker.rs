//! Marks one submission at a time, from its own code and the paper alone.

use super::assessment::{Assessment, Curve, Likeness};
use super::duel;
use super::paper::Paper;
use super::parts;
use crate::check::{self, Checkup, SIZES};
use crate::lineup::{Plugin, Recruiter};
use crate::series::Series;
use games::game::{Limits, Role};
use host::Isolation;
use notice::problem::Problem;
use serde_json::json;
use std::env;
use workshop::{Found, Unusable, Usage, embedded};

/// CPU seconds for each sequence of calls. It is generous, so that a busy machine costs no marks.
const CHECK_TIMEOUT: f64 = Limits::USUAL.timeout;

pub struct Marked {
    pub assessment: Assessment,
    /// Whether its checks and games were run just now, and not recalled.
    pub is_fresh: bool,
}

pub struct Marker<'a> {
    paper: &'a Paper,
    recruiter: &'a Recruiter,
    /// A hash of the paper and of this engine's build.
    key: String,
    /// Those of each rubric's references.
    curves: Vec<Vec<Curve>>,
}

impl<'a> Marker<'a> {
    /// Refuses a reference that fails its own checks.
    pub fn new(paper: &'a Paper, recruiter: &'a Recruiter) -> anyhow::Result<Self> {
        let engine = env::current_exe()?.metadata()?;
        let build = format!("{} {:?}", engine.len(), engine.modified().ok());
        let key = json!([build, paper.seed, paper.fingerprint(), paper.libraries()]).to_string();
        let mut marker = Self { paper, recruiter, key: workshop::hash([key]), curves: Vec::new() };
        for rubric in &paper.rubrics {
            let curves =
                rubric.references.iter().map(|it| marker.curves_of(it, rubric.scheme.role));
            let curves = curves.collect::<anyhow::Result<Vec<_>>>()?.concat();
            marker.curves.push(curves);
        }
        Ok(marker)
    }

    fn curves_of(&self, reference: &Plugin, role: Role) -> anyhow::Result<Vec<Curve>> {
        let key = workshop::hash([&self.key, "curves", role.name(), &reference.name]);
        if let Some(curves) = self.recruiter.workshop.cache.recall(&key) {
            return Ok(curves);
        }
        let checkup = Checkup::of(reference, &[role], CHECK_TIMEOUT)?;
        if !checkup.passed() {
            let cause = format!("the reference {} fails its own checks", reference.name);
            return Err(Problem::new(cause)
                .help("`engine check` says why; mend it, or name another in `beats`")
                .into());
        }
        let curves = curves(&checkup, Some(&reference.name));
        self.recruiter.workshop.cache.remember(&key, &curves)?;
        Ok(curves)
    }

    /// Those of the stock plugins that are installed, and of the references.
    pub fn known_likenesses(&self) -> anyhow::Result<Vec<(String, Likeness)>> {
        let mut plugins: Vec<Plugin> =
            self.paper.rubrics.iter().flat_map(|it| it.references.clone()).collect();
        let stock = embedded::stock_names().filter_map(|name| self.recruiter.catalog.named(name));
        plugins.extend(
            self.recruiter.ready_all(&Vec::from_iter(stock.cloned()))?.into_iter().flatten(),
        );
        plugins.sort_by(|a, b| a.name.cmp(&b.name));
        plugins.dedup_by(|a, b| a.name == b.name);
        let marked = plugins
            .iter()
            .filter_map(|it| Some((it, self.paper.rubrics[self.rubric_for(it)?].scheme.role)));
        marked.map(|(plugin, role)| Ok((plugin.name.clone(), likeness(plugin, role)?))).collect()
    }

    fn rubric_for(&self, plugin: &Plugin) -> Option<usize> {
        self.paper.rubrics.iter().position(|rubric| plugin.roles.contains(&rubric.scheme.role))
    }

    /// `plugins` are those that one hand-in holds.
    pub fn mark(&self, plugins: Result<&[Found], &Unusable>) -> anyhow::Result<Marked> {
        let found = match plugins {
            Ok(found) => own_work(found),
            Err(unusable) => return Ok(self.unusable(unusable)),
        };
        let (mut usable, mut unusable) = (Vec::new(), Vec::new());
        for &found in &found {
            match self.recruiter.ready(found)? {
                Ok(plugin) => match self.rubric_for(&plugin) {
                    Some(rubric) => usable.push((rubric, found, plugin)),
                    None => {
                        unusable.extend(plugin.offering(self.paper.rubrics[0].scheme.role).err())
                    }
                },
                Err(why) => unusable.insert(0, why),
            }
        }
        // The best counts, so that a backup or an untouched template beside it costs nothing.
        let first_rubric = usable.iter().map(|&(rubric, ..)| rubric).min();
        let (mut best, mut is_fresh) = (None::<(&Found, Assessment)>, false);
        for (rubric, found, plugin) in usable.into_iter().filter(|it| Some(it.0) == first_rubric) {
            let marked = self.mark_plugin(rubric, found, plugin)?;
            is_fresh |= marked.is_fresh;
            if best.as_ref().is_none_or(|(_, best)| marked.assessment.mark() > best.mark()) {
                best = Some((found, marked.assessment));
            }
        }
        let Some((chosen, assessment)) = best else {
            let empty = Unusable::new("holds no plugin", "hand in a crate, or its lib.rs");
            return Ok(self.unusable(unusable.first().unwrap_or(&empty)));
        };
        let mut marked = Marked { assessment, is_fresh };
        if found.len() > 1 {
            let flag = format!("it holds {} plugins, and {} did best", found.len(), chosen.name);
            marked.assessment.flags.push(flag);
        }
        Ok(marked)
    }

    fn unusable(&self, unusable: &Unusable) -> Marked {
        let (scheme, reason) = (&self.paper.rubrics[0].scheme, format!("it {}", unusable.reason));
        let mut assessment =
            parts::nothing(scheme, reason.clone(), Checkup::of_unusable("", unusable).checks);
        assessment.flags.extend(unusable.is_unsettled.then_some(reason));
        Marked { assessment, is_fresh: false }
    }

    fn mark_plugin(&self, rubric: usize, found: &Found, plugin: Plugin) -> anyhow::Result<Marked> {
        let scheme = &self.paper.rubrics[rubric].scheme;
        let unread = match workshop::usage(found, &scheme.forbid) {
            Usage::Unused => None,
            Usage::Unreadable(why) => Some(format!("names are forbidden, and {why}")),
            Usage::Used { name, place } => {
                let reason = format!("it uses the forbidden name {name}, at {place}");
                let mut assessment = parts::nothing(scheme, reason, Vec::new());
                assessment.role = Some(scheme.role);
                assessment.likeness.library = Some(plugin.library.hash);
                return Ok(Marked { assessment, is_fresh: false });
            }
        };
        let (cache, key) =
            (&self.recruiter.workshop.cache, workshop::hash([&self.key, &plugin.library.hash]));
        let mut marked = match cache.recall(&key) {
            Some(assessment) => Marked { assessment, is_fresh: false },
            None => {
                let plugin = Plugin { name: format!("your {}", scheme.role.name()), ..plugin };
                let (assessment, has_timed_out) = self.examine(rubric, &plugin)?;
                // Fuel runs out at the same place every time, but a clock deserves another try.
                if plugin.is_sealed() || !has_timed_out {
                    cache.remember(&key, &assessment)?;
                }
                Marked { assessment, is_fresh: true }
            }
        };
        marked.assessment.flags.extend(unread);
        Ok(marked)
    }

    /// Also says whether anything timed out.
    fn examine(&self, index: usize, plugin: &Plugin) -> anyhow::Result<(Assessment, bool)> {
        let rubric = &self.paper.rubrics[index];
        let role = rubric.scheme.role;
        let checkup = Checkup::of(plugin, &[role], CHECK_TIMEOUT)?;
        let (mut duels, mut lost_game) = (Vec::new(), None);
        for reference in rubric.references.iter().filter(|_| checkup.passed()) {
            let is_board = role == Role::Board;
            let players =
                if is_board { rubric.armies.iter().collect() } else { vec![plugin, reference] };
            let games = self.paper.games.next_multiple_of(players.len() as u64);
            let series = Series {
                game: &rubric.game,
                limits: rubric.game.limits(players.len()),
                players,
                board: rubric.board.as_ref(),
                add_on: rubric.add_on.as_ref(),
                seed: self.paper.seed,
                isolation: Isolation::Worker,
            };
            duels.push(if is_board {
                duel::of_boards(&series, [plugin, reference], games)?
            } else {
                duel::of_players(&series, games, &mut lost_game)?
            });
        }
        let mut assessment = parts::assess(&rubric.scheme, &checkup, &duels);
        assessment.lost_game = lost_game;
        assessment.likeness = match checkup.has_hung {
            true => Likeness { library: Some(plugin.library.hash.clone()), counts: None },
            false => likeness(plugin, role)?,
        };
        if !checkup.growth.is_empty() {
            assessment.growth = [curves(&checkup, None), self.curves[index].clone()].concat();
        }
        let has_timed_out = checkup.has_hung
            || checkup.growth.iter().any(|growth| growth.counts.len() < SIZES.len())
            || duels.iter().any(|duel| matches!(duel, duel::Duel::TimedOut(_)));
        Ok((assessment, has_timed_out))
    }
}

/// A student who hands in a whole lab must not be marked on the stock plugins in it.
fn own_work(found: &[Found]) -> Vec<&Found> {
    let is_stock = |found: &Found| embedded::stock_names().any(|name| found.is_called(name));
    found.iter().filter(|it| found.len() == 1 || !is_stock(it)).collect()
}

fn curves(checkup: &Checkup, reference: Option<&str>) -> Vec<Curve> {
    let curve = |growth: &check::Growth| Curve {
        reference: reference.map(str::to_owned),
        operation: growth.operation.to_owned(),
        counts: growth.counts.clone(),
        order: growth.order.map(str::to_owned),
    };
    checkup.growth.iter().map(curve).collect()
}

fn likeness(plugin: &Plugin, role: Role) -> anyhow::Result<Likeness> {
    let counts = check::counts_of_a_long_script(plugin, role, CHECK_TIMEOUT)?;
    Ok(Likeness {
        library: Some(plugin.library.hash.clone()),
        counts: counts.map(|counts| workshop::hash(counts.into_iter().map(u64::to_le_bytes))),
    })
}
