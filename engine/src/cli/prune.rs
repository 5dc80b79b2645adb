use std::io::{self, Write};
use std::process::ExitCode;
use workshop::Cache;

/// Clear the cache of builds that are no longer used
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine prune\n  engine prune --days 0")]
pub struct Prune {
    /// Keep what was used within this many days; 0 keeps nothing
    #[arg(long, value_name = "N", default_value_t = 30)]
    days: u32,
}

impl Prune {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let cache = Cache::locate()?;
        let pruned = cache.prune(self.days)?;
        let [removed, kept] = [pruned.removed_bytes, pruned.kept_bytes].map(indicatif::HumanBytes);
        writeln!(
            io::stdout(),
            "Removed {removed} from {}, and kept {kept}.",
            cache.root.display()
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
