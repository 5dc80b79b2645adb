use super::options::{Output, Plugins};
use report::plugins::{Listed, State};

use judge::lineup::Backend;
use judge::parallel;
use std::process::ExitCode;
use workshop::Found;

/// Show the installed plugins, what each offers, and why any cannot load
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine list\n  engine list --plugins target/release --json")]
pub struct List {
    #[command(flatten)]
    plugins: Plugins,
    #[command(flatten)]
    output: Output,
}

impl List {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let loader = self.plugins.loader(&[], Backend::AsBuilt, None)?;
        let mut list = Vec::new();
        let all = loader.catalog.all();
        let visible = all.iter().filter(|(_, hider)| hider.is_none());
        let visible: Vec<_> = visible.map(|&(found, _)| found.clone()).collect();
        let as_it_is = |found: &Found| loader.ready(found);
        let mut ready = parallel::map(parallel::cores(), visible.iter(), as_it_is)?.into_iter();
        for (found, hider) in all {
            let state = match hider {
                Some(hider) => State::HiddenBy(hider.path.clone()),
                None => match ready.next().expect("each that is not hidden was readied") {
                    Ok(plugin) => State::Offers(plugin.roles),
                    Err(unusable) => State::CannotLoad(unusable.reason),
                },
            };
            list.push(Listed { name: found.name.clone(), path: found.path.clone(), state });
        }
        self.output.print(&list[..])?;
        // Two plugins with one name in one folder are listed, and are still an error.
        loader.catalog.visible()?;
        Ok(ExitCode::SUCCESS)
    }
}
