//! The options that change how `contest` and `beat` score a game.

use crate::stderr::{self, NOTICES};
use blotto::{Field, HouseRules, Misfit, Results, Scoring, Ties};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use games::game::Role;
use judge::contest::RulePlugin;
use judge::lineup::{PluginLoader, PluginName};
use judge::parallel;
use notice::problem::Problem;
use workshop::Catalog;

#[derive(clap::Args)]
pub struct RuleOptions {
    /// Whether a battlefield that nobody takes is shared, or scores nothing [default: split]
    #[arg(long, ignore_case = true, value_parser = ties())]
    ties: Option<Ties>,
    /// The lead that takes a battlefield, for all or for each [default: 1]
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',')]
    margin: Vec<u32>,
    /// Fight the battlefields in order, and give all the rest to whoever takes N in a row
    #[arg(long, value_name = "N")]
    streak: Option<u32>,
    /// Score by this plugin, by name or path. `engine new rule` starts one
    #[arg(long, value_name = "PLUGIN", conflicts_with_all = ["ties", "margin", "streak"])]
    rule: Option<String>,
}

fn ties() -> impl TypedValueParser<Value = Ties> {
    PossibleValuesParser::new([Ties::Split, Ties::None].map(Ties::name))
        .map(|name| if name.eq_ignore_ascii_case("none") { Ties::None } else { Ties::Split })
}

impl RuleOptions {
    /// Builds the rule plugin, if one is named.
    pub fn rule_plugin(&self) -> anyhow::Result<Option<RulePlugin>> {
        let Some(name) = &self.rule else { return Ok(None) };
        let loader = PluginLoader::new(
            Catalog::scan(&[], &[])?,
            judge::lineup::Backend::Native,
            None,
            NOTICES,
        )?;
        let rule = loader.require(&PluginName::on_command_line(name), Role::Rule)?;
        Ok(Some(RulePlugin { rule, notices: NOTICES }))
    }

    pub fn scoring(&self, battlefields: usize) -> Result<Scoring, Problem> {
        let Self { ties, margin, streak, .. } = self;
        HouseRules { ties: ties.unwrap_or_default(), margin: margin.clone(), streak: *streak }
            .fitted(battlefields)
            .map(Scoring::House)
            .map_err(|Misfit { key, cause, remedy }| {
                Problem::new(cause).at(format!("--{key}")).help(remedy)
            })
    }
}

/// Each entry's results, by the plugin if there is one, or else by the field's own scoring.
pub fn all_pairs(field: &Field, rule_plugin: Option<&RulePlugin>) -> anyhow::Result<Vec<Results>> {
    let progress = stderr::progress(field.entries() as u64, "entries");
    match rule_plugin {
        Some(rule_plugin) => rule_plugin.all_pairs(field, |done| progress.set_position(done)),
        None => Ok(blotto::all_pairs(field, parallel::cores(), |more| progress.inc(more as u64))),
    }
}
