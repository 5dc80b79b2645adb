//! From a crate's folder to its library, unless what came of the same sources is on record.
//!
//! A build has a folder to itself and reads only a snapshot of the sources and the kit. So builds
//! run side by side, an author's folder is never written to, and a kill can mix nothing up.

mod compile;
mod kit;
mod output;
mod recipe;
pub(super) mod scratch;
mod sealed;
pub mod sources;
mod tether;
mod toolchain;

use crate::{Attempt, Cache, Found, Library, Unusable, cache};
use compile::Compiler;
use games::game::LibraryKind;
use notice::Notices;
use notice::interrupt;
use notice::problem::Problem;
use notice::text::printable;
use output::Failure;
use recipe::RECIPE;
use serde::{Deserialize, Serialize};
use sources::Sources;
use std::sync::OnceLock;
use std::time::Duration;
use toolchain::Toolchain;

/// What came of building some sources.
#[derive(Serialize, Deserialize)]
enum BuildRecord {
    Built {
        hash: String,
        compiler: String,
    },
    /// An error in the author's own files, which stands for as long as the compiler does.
    Refused {
        compiler: String,
        why: Unusable,
    },
    /// Any other failure. It is believed only where there is no Rust to try again with.
    Unsettled {
        why: Unusable,
    },
}

pub struct Builder {
    cache: Cache,
    notices: Notices,
    toolchain: OnceLock<Option<Toolchain>>,
    native: OnceLock<Result<Compiler, Problem>>,
    sealed: OnceLock<Result<Compiler, Problem>>,
}

impl Builder {
    pub fn new(cache: Cache, notices: Notices) -> Self {
        Self {
            cache,
            notices,
            toolchain: OnceLock::new(),
            native: OnceLock::new(),
            sealed: OnceLock::new(),
        }
    }

    pub fn build(&self, found: &Found, kind: LibraryKind, limit: Duration) -> Attempt<Library> {
        let sources = match Sources::read(found, kind) {
            Ok(sources) => sources,
            Err(unusable) => return Ok(Err(unusable)),
        };
        let key = cache::hash([&*RECIPE, kind.extension(), &sources.fingerprint()]);
        if let Some(known) = self.recall(&key, kind) {
            return Ok(known);
        }
        let (toolchain, compiler) = self.tools(kind)?;
        self.notices.note(format_args!(
            "Building {} ({})",
            printable(&found.name),
            found.path.display()
        ));
        let (record, result) = match self.compile(&sources, toolchain, compiler, limit)? {
            Ok(bytes) => {
                let library = self.cache.keep_library(&bytes, kind)?;
                (
                    BuildRecord::Built {
                        hash: library.hash.clone(),
                        compiler: toolchain.version.clone(),
                    },
                    Ok(library),
                )
            }
            Err(Failure::Own { why, .. }) => {
                let compiler = toolchain.version.clone();
                (BuildRecord::Refused { compiler, why: why.clone() }, Err(why))
            }
            Err(Failure::Unexplained(why) | Failure::TimedOut(why)) => {
                let why = Unusable { is_unsettled: true, ..why };
                (BuildRecord::Unsettled { why: why.clone() }, Err(why))
            }
        };
        self.cache.remember(&key, &record)?;
        Ok(result)
    }

    fn recall(&self, key: &str, kind: LibraryKind) -> Option<Result<Library, Unusable>> {
        let is_ours =
            |compiler: String| self.toolchain().is_none_or(|ours| ours.version == compiler);
        match self.cache.recall(key)? {
            BuildRecord::Built { hash, compiler } => {
                let library = self.cache.library(hash, kind);
                // Only a module's counts depend on the compiler.
                let is_current = kind == LibraryKind::Native || is_ours(compiler);
                (is_current && library.read().is_ok()).then_some(Ok(library))
            }
            BuildRecord::Refused { compiler, why } => is_ours(compiler).then_some(Err(why)),
            BuildRecord::Unsettled { why } => self.toolchain().is_none().then_some(Err(why)),
        }
    }

    /// A failure is held against a crate only if the same tool can still build an empty one.
    fn compile(
        &self,
        sources: &Sources,
        toolchain: &Toolchain,
        compiler: &Compiler,
        limit: Duration,
    ) -> anyhow::Result<Result<Vec<u8>, Failure>> {
        let mut result = compiler.compile(sources, toolchain, limit)?;
        if let Err(Failure::Unexplained(_)) = result {
            result = compiler.compile(sources, toolchain, limit)?;
        }
        if result.is_err()
            && let Err(failure) = compiler.compile(&sources.emptied(), toolchain, Duration::MAX)?
        {
            let advice = failure.into_unusable().advice;
            let cause = format!("this machine cannot build even an empty plugin:\n{advice}");
            let help = "check that Rust and its linker work, and that the cache's disk has room";
            return Err(Problem::new(cause).help(help).into());
        }
        Ok(result)
    }

    /// Such as "rustc 1.96.0 (...)".
    pub fn rust_version(&self) -> Option<&str> {
        self.toolchain()?.version.lines().next()
    }

    fn toolchain(&self) -> Option<&Toolchain> {
        self.toolchain.get_or_init(Toolchain::find).as_ref()
    }

    fn tools(&self, kind: LibraryKind) -> anyhow::Result<(&Toolchain, &Compiler)> {
        let tools = || {
            let toolchain = self.toolchain().ok_or_else(|| {
                Problem::new("cargo is needed to build a crate folder, and it or rustc was not found")
                    .help("install Rust from https://rustup.rs and open a new terminal, or use built libraries")
            })?;
            let slot = if kind == LibraryKind::Module { &self.sealed } else { &self.native };
            let compiler = slot.get_or_init(|| {
                Compiler::new(&self.cache, toolchain, kind, self.notices)
                    .map_err(|error| Problem::new(format!("{error:#}")))
            });
            Ok::<_, Problem>((toolchain, compiler.as_ref().map_err(Problem::clone)?))
        };
        let tools = tools();
        // Ctrl-C may be why either is missing.
        interrupt::check()?;
        Ok(tools?)
    }
}
