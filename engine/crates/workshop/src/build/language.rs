//! What the builder needs of a language.

use super::sources::Sources;
use super::tether::COMPILER_BYTES;
use crate::{Found, Unusable};
use games::game::LibraryKind;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub trait Language: Send + Sync {
    /// Whether a folder is one plugin's source in it.
    fn builds(&self, folder: &Path) -> bool;

    fn sources(&self, found: &Found, kind: LibraryKind) -> Result<Sources, Unusable>;

    /// A name for all of ours that goes into a library.
    fn recipe(&self) -> &str;

    /// `None` if this machine has no compiler for it.
    fn compiler_version(&self) -> Option<&str>;

    /// The outer error is the machine's, and would be the same for any sources.
    fn compile(
        &self,
        sources: &Sources,
        kind: LibraryKind,
        limit: Duration,
    ) -> anyhow::Result<Result<Built, Failure>>;
}

pub struct Built {
    pub bytes: Vec<u8>,
    /// Those of the crate's files that the compiler read.
    pub inputs: BTreeSet<PathBuf>,
}

pub enum Failure {
    /// The compiler pointed at a line in the author's own files.
    Own {
        why: Unusable,
        place: String,
        code: Option<String>,
    },
    /// It may be the crate, or the network, the disk or a kill.
    Unexplained(Unusable),
    TimedOut(Unusable),
    OutOfMemory(Unusable),
}

impl Failure {
    pub fn unexplained(cause: &str, advice: &str) -> Self {
        let reason = format!("could not be built, which may be this machine's doing: {cause}");
        Self::Unexplained(Unusable::new(reason, advice))
    }

    /// `suspects` are what does that in the author's language.
    pub fn timed_out(limit: Duration, suspects: &str) -> Self {
        let reason = format!("did not finish building in {} s on this machine", limit.as_secs());
        Self::TimedOut(Unusable::new(
            reason,
            format!("look for {suspects}, or try an idle machine"),
        ))
    }

    pub fn out_of_memory(suspects: &str) -> Self {
        let reason = format!("does not compile within {} MiB of memory", COMPILER_BYTES >> 20);
        Self::OutOfMemory(Unusable::new(reason, format!("look for {suspects}")))
    }

    pub fn into_unusable(self) -> Unusable {
        let (Self::Own { why, .. }
        | Self::Unexplained(why)
        | Self::TimedOut(why)
        | Self::OutOfMemory(why)) = self;
        why
    }
}
