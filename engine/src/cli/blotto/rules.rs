//! The options that change how `contest` and `beat` score a game.

use blotto::{HouseRules, Misfit, Scoring, Ties};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use notice::problem::Problem;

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
}

fn ties() -> impl TypedValueParser<Value = Ties> {
    PossibleValuesParser::new([Ties::Split, Ties::None].map(Ties::name))
        .map(|name| if name.eq_ignore_ascii_case("none") { Ties::None } else { Ties::Split })
}

impl RuleOptions {
    pub fn scoring(&self, battlefields: usize) -> Result<Scoring, Problem> {
        let Self { ties, margin, streak } = self;
        HouseRules { ties: ties.unwrap_or_default(), margin: margin.clone(), streak: *streak }
            .fitted(battlefields)
            .map(Scoring::House)
            .map_err(|Misfit { key, cause, remedy }| {
                Problem::new(cause).at(format!("--{key}")).help(remedy)
            })
    }
}
