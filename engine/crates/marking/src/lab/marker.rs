//! Marks one hand-in at a time, from its own code and the setup alone.

use super::evidence::{CHECK_TIMEOUT, Evidence};
use super::setup::{Rubric, Setup};
use super::{choice, components, parts};
use crate::assessment::{Assessment, Curve, Hold, Likeness};
use crate::marker::{Basis, Marker, engine_build};
use course::{Unpacked, Unreadable};
use games::game::Role;
use judge::check::{self, Checkup, Growth, Scope};
use judge::lineup::{Backend, Plugin, PluginLoader};
use notice::interrupt::{self, Interrupted};
use notice::problem::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use workshop::{Authorship, Blame, Candidate, Found, Unusable, Usage, own_work};

pub struct LabMarker<'a> {
    setup: &'a Setup,
    loader: &'a PluginLoader,
    /// A hash of the setup and of this engine's build.
    key: String,
}

impl<'a> LabMarker<'a> {
    /// Refuses a reference that is not sound.
    pub fn new(setup: &'a Setup, loader: &'a PluginLoader) -> anyhow::Result<Self> {
        let key = json!([engine_build()?, setup.seed, setup.fingerprint(), setup.libraries()]);
        let marker = Self { setup, loader, key: workshop::hash([key.to_string()]) };
        for rubric in &setup.rubrics {
            for reference in &rubric.references {
                marker.curves_of(reference, rubric.scheme.role)?;
            }
            if let Some(yardstick) = &rubric.yardstick {
                yardstick
                    .references
                    .iter()
                    .try_for_each(|it| yardstick.count_of(it, loader).map(drop))?;
            }
        }
        Ok(marker)
    }

    /// What `find` gave before for this plugin in this engine, or else what it gives now.
    fn cached<T: Serialize + DeserializeOwned>(
        &self,
        what: [&str; 2],
        plugin: &Plugin,
        find: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let cache = &self.loader.workshop.cache;
        let key = workshop::hash([
            &engine_build()?,
            what[0],
            what[1],
            &plugin.name,
            &plugin.library.hash,
        ]);
        cache
            .recall(&key)
            .map_or_else(|| find().and_then(|it| Ok(cache.remember(&key, &it).map(|()| it)?)), Ok)
    }

    fn curves_of(&self, reference: &Plugin, role: Role) -> anyhow::Result<Vec<Curve>> {
        self.cached(["curves", role.name()], reference, || {
            let checkup = Checkup::of(reference, &[role], Scope::Everything, CHECK_TIMEOUT)?;
            if !checkup.passed() {
                let cause = format!("the reference {} fails its own checks", reference.name);
                return Err(Problem::new(cause)
                    .help("`engine check` says why; mend it, or name another")
                    .into());
            }
            Ok(curves(&checkup.growth, Some(&reference.name)))
        })
    }

    fn roles(&self) -> Vec<Role> {
        self.setup.rubrics.iter().map(|it| it.scheme.role).collect()
    }

    fn plugins(
        &self,
        name: &str,
        hand_in: Result<&mut Unpacked, &Unreadable>,
    ) -> Result<Vec<Found>, Unusable> {
        let plugins = self.loader.workshop.plugins_of(name, hand_in?);
        plugins.unwrap_or_else(|problem| Err(machine_failure(&problem)))
    }

    /// As one of `roles`, if it has any.
    fn assess(&self, candidate: &Candidate, roles: &[Role]) -> Result<Assessment, Interrupted> {
        let assessment = self.mark_candidate(candidate, roles);
        interrupt::check()?;
        let assessment = assessment
            .unwrap_or_else(|error| self.unusable(candidate.role, &machine_failure(&error)));
        Ok(Assessment { plugin: Some(candidate.found.own_name()), ..assessment })
    }

    fn mark_plugins(&self, found: &[Found]) -> Result<Assessment, Interrupted> {
        let roles = self.roles();
        let mut candidates = own_work(found, &roles, &self.setup.starters);
        if let [Candidate { authorship: Authorship::Unchanged(_), .. }, _, ..] = candidates[..] {
            let reason = "all of its code is the template's or a stock plugin's, unchanged";
            return Ok(Assessment { lacks_work: true, ..self.nothing(reason) });
        }
        let mut marked = Vec::new();
        for candidate in candidates.drain(..) {
            let assessment = self.assess(&candidate, &roles)?;
            marked.push((candidate, assessment));
        }
        Ok(choice::best(marked, &roles).expect("a hand-in that has no plugin is refused"))
    }

    fn rubric(&self, is_offered: impl Fn(Role) -> bool) -> Option<&Rubric> {
        self.setup.rubrics.iter().find(|rubric| is_offered(rubric.scheme.role))
    }

    /// By the table of the role that it was meant to have.
    fn zero(&self, role: Option<Role>, reason: String, checks: Vec<check::Check>) -> Assessment {
        let rubric = self.rubric(|it| Some(it) == role).unwrap_or(&self.setup.rubrics[0]);
        Assessment { role, ..parts::nothing(&rubric.scheme, reason, checks) }
    }

    fn unusable(&self, role: Option<Role>, unusable: &Unusable) -> Assessment {
        let reason = format!("it {}", unusable.reason);
        let hold = match unusable.blame {
            Blame::Author => None,
            Blame::Sealing | Blame::Unclear => Some(Hold::Unmarked(reason.clone())),
            Blame::Machine => Some(Hold::Machine(reason.clone())),
        };
        Assessment { hold, ..self.zero(role, reason, Checkup::of_unusable("", unusable).checks) }
    }

    fn mark_candidate(
        &self,
        Candidate { found, role, authorship, .. }: &Candidate,
        roles: &[Role],
    ) -> anyhow::Result<Assessment> {
        // Only a game needs its players to be of one kind.
        let plays = self.setup.rubrics.iter().any(|it| !it.references.is_empty());
        let ready = match found.is_always_sealed() && !plays {
            true => self.loader.ready_as(found, games::game::LibraryKind::Module),
            false => self.loader.ready(found),
        };
        let plugin = match ready? {
            Ok(plugin) => plugin,
            Err(why) => return Ok(self.unusable(*role, &why)),
        };
        // A file that is not built, such as a spare copy, must not hide what is.
        let built = plugin.library.code.as_deref().map(|code| {
            let offered: Vec<Role> =
                roles.iter().copied().filter(|it| plugin.roles.contains(it)).collect();
            workshop::role_of_own_work(code, &offered, &self.setup.starters)
        });
        let has_unbuilt_work = !matches!(authorship, Authorship::Unchanged(_));
        let (role, authorship) = built.flatten().unwrap_or((*role, authorship.clone()));
        let meant = self.rubric(|it| Some(it) == role && plugin.roles.contains(&it));
        let Some(rubric) = meant.or_else(|| self.rubric(|it| plugin.roles.contains(&it))) else {
            let reason =
                format!("offers only: {}, and the config has no marks for that", plugin.offers());
            return Ok(self.unusable(
                None,
                &Unusable::new(reason, "hand in the part that was set").blame(Blame::Unclear),
            ));
        };
        let (role, forbid) = (Some(rubric.scheme.role), &rubric.scheme.forbid);
        let mut doubts = Vec::new();
        match authorship {
            Authorship::Unchanged(given) => {
                let reason = format!("it is {given}, unchanged but for comments, names and layout");
                let doubt = format!("{reason}, but it has other code in a file that is not built");
                let hold = has_unbuilt_work.then_some(Hold::Doubt(doubt));
                return Ok(Assessment {
                    hold,
                    lacks_work: true,
                    ..self.zero(role, reason, Vec::new())
                });
            }
            Authorship::NearlyUnchanged(given) => {
                doubts.push(format!("it is {given}, nearly unchanged"))
            }
            Authorship::Own => {}
        }
        match plugin.library.code.as_ref().map(|code| workshop::usage(code, forbid)) {
            None if !forbid.is_empty() => {
                doubts.push("names are forbidden, and it is a built file with no source".to_owned())
            }
            None if self.setup.plugins().any(|it| it.library.hash == plugin.library.hash) => {
                doubts.push("it is a built file of one of the config's own plugins".to_owned());
            }
            None | Some(Usage::Unused) => {}
            Some(Usage::Unclear(doubt)) => doubts.push(doubt),
            Some(Usage::Used { name, place }) => {
                return Ok(self.zero(
                    role,
                    format!("it uses the forbidden name {name}, at {place}"),
                    Vec::new(),
                ));
            }
        }
        let mut assessment = self.recall_or_examine(rubric, found, plugin)?;
        doubts.into_iter().for_each(|doubt| assessment.doubt(doubt));
        Ok(assessment)
    }

    /// The name of the stock plugin that runs the very same instructions, however it is disguised.
    fn stock_behind(
        &self,
        likeness: &Likeness,
        role: Role,
    ) -> anyhow::Result<Option<&'static str>> {
        if likeness.counts.is_none() || self.loader.backend != Backend::Sealed {
            return Ok(None);
        }
        for name in workshop::embedded::stock_of(role) {
            let stock = self.loader.stock(name)?;
            if self
                .cached(["likeness", role.name()], &stock, || self::likeness(&stock, role))?
                .counts
                == likeness.counts
            {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    fn recall_or_examine(
        &self,
        rubric: &Rubric,
        found: &Found,
        plugin: Plugin,
    ) -> anyhow::Result<Assessment> {
        let (cache, role) = (&self.loader.workshop.cache, rubric.scheme.role);
        // The page quotes the source, so a classmate's with the same library must not stand for it.
        let code = plugin
            .library
            .code
            .iter()
            .flat_map(|code| code.iter())
            .flat_map(|it| [&*it.path, &it.text]);
        let key =
            workshop::hash([&self.key, role.name(), &plugin.library.hash].into_iter().chain(code));
        if let Some(assessment) = cache.recall(&key) {
            return Ok(assessment);
        }
        let plugin = Plugin { name: format!("your {}", role.name()), ..plugin };
        let evidence = Evidence::gather(self.setup, rubric, found, &plugin, self.loader)?;
        let mut assessment = Assessment {
            role: Some(role),
            is_fresh: true,
            ..parts::assess(&rubric.scheme, &evidence)
        };
        assessment.likeness = match evidence.checkup.has_hung {
            true => Likeness { library: Some(plugin.library.hash.clone()), counts: None },
            false => likeness(&plugin, role)?,
        };
        if let Some(stock) = self.stock_behind(&assessment.likeness, role)? {
            assessment.doubt(format!(
                "it runs exactly as many instructions as the stock plugin {stock}, on every call"
            ));
        }
        if !evidence.checkup.growth.is_empty() {
            assessment.growth = curves(&evidence.checkup.growth, None);
            let of_work = rubric.yardstick.as_ref().and_then(|it| it.references.last());
            for reference in if rubric.references.is_empty() {
                Vec::from_iter(of_work)
            } else {
                rubric.references.iter().collect()
            } {
                assessment.growth.extend(self.curves_of(reference, role)?);
            }
        }
        (assessment.work, assessment.lost_game) = (evidence.work, evidence.game);
        if assessment.hold.is_none() {
            cache.remember(&key, &assessment)?;
        }
        Ok(assessment)
    }
}

impl Marker for LabMarker<'_> {
    fn mark(
        &self,
        name: &str,
        hand_in: Result<&mut Unpacked, &Unreadable>,
    ) -> Result<Assessment, Interrupted> {
        self.plugins(name, hand_in)
            .map_or_else(|why| Ok(self.unusable(None, &why)), |found| self.mark_plugins(&found))
    }

    fn mark_group(
        &self,
        name: &str,
        hand_in: Result<&mut Unpacked, &Unreadable>,
    ) -> Result<Assessment, Interrupted> {
        let found = match self.plugins(name, hand_in) {
            Ok(found) => found,
            Err(why) => return Ok(self.unusable(None, &why)),
        };
        let (roles, mut marked, mut otherwise) = (self.roles(), Vec::new(), Vec::new());
        for candidate in workshop::components(&found, &roles, &self.setup.starters) {
            if !matches!(candidate.authorship, Authorship::Unchanged(_)) {
                let roles = candidate.role.as_ref().map_or(&*roles, std::slice::from_ref);
                let assessment = self.assess(&candidate, roles)?;
                let is_as_meant = candidate.role.is_none() || candidate.role == assessment.role;
                let list = if is_as_meant { &mut marked } else { &mut otherwise };
                list.push((assessment, candidate.code));
            }
        }
        // Source may have a role that its library lacks, and that library is then marked only once.
        for (other, code) in otherwise {
            if marked.iter().all(|(it, _)| (&it.plugin, it.role) != (&other.plugin, other.role)) {
                marked.push((other, code));
            }
        }
        Ok(components::assemble(self.setup, marked, self.loader.backend == Backend::Sealed))
    }

    fn nothing(&self, reason: &str) -> Assessment {
        parts::nothing(&self.setup.rubrics[0].scheme, reason.to_owned(), Vec::new())
    }

    fn basis(&self) -> Basis {
        Basis {
            config: self.setup.fingerprint(),
            seed: self.setup.seed,
            sealed: self.loader.backend == Backend::Sealed,
            rust: self.loader.workshop.rust_version().map(str::to_owned),
            engine: env!("CARGO_PKG_VERSION").to_owned(),
            plugins: self.setup.libraries(),
        }
    }

    fn safeguard(&self) -> &'static str {
        "sealed"
    }

    fn known_likenesses(&self) -> anyhow::Result<Vec<(String, Likeness)>> {
        let mut known = Vec::new();
        for rubric in &self.setup.rubrics {
            let role = rubric.scheme.role;
            let of_work = rubric.yardstick.as_ref().and_then(|it| it.references.last());
            for plugin in rubric.references.iter().chain(of_work) {
                if known.iter().all(|(name, _)| *name != plugin.name) {
                    let likeness =
                        self.cached(["likeness", role.name()], plugin, || likeness(plugin, role))?;
                    known.push((plugin.name.clone(), likeness));
                }
            }
        }
        Ok(known)
    }

    fn by_hand(&self) -> Vec<&str> {
        let parts = self.setup.rubrics.iter().flat_map(|rubric| &rubric.scheme.by_hand);
        let mut seen = std::collections::HashSet::new();
        parts.map(|(name, _)| name.as_str()).filter(|name| seen.insert(*name)).collect()
    }
}

fn machine_failure(error: &dyn std::fmt::Display) -> Unusable {
    Unusable::new(crate::machine_failure(error), "mark it again").blame(Blame::Machine)
}

fn curves(growth: &[Growth], reference: Option<&str>) -> Vec<Curve> {
    let curve = |growth: &Growth| Curve {
        reference: reference.map(str::to_owned),
        operation: growth.operation.to_owned(),
        sizes: check::SIZES.into(),
        counts: growth.counts.clone(),
        order: growth.order,
    };
    growth.iter().map(curve).collect()
}

fn likeness(plugin: &Plugin, role: Role) -> anyhow::Result<Likeness> {
    let counts = check::counts_of_a_long_script(plugin, role, CHECK_TIMEOUT)?;
    Ok(Likeness {
        library: Some(plugin.library.hash.clone()),
        counts: counts.map(|counts| workshop::hash(counts.into_iter().map(u64::to_le_bytes))),
    })
}
