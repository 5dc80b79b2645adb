//! The options that `contest` and `beat` share.

use crate::config::Source;
use crate::report::contest::Reading;
use blotto::Ranking;
use blotto::entries::{self, Entries, Given, MOST_UNITS, Unreadable};
use clap::value_parser;
use judge::contest::Umpire;
use notice::problem::Problem;
use std::path::PathBuf;

const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rank {
    /// Wins, and half the ties
    Score,
    Wins,
    /// Battlefield points
    Points,
}

#[derive(Clone)]
struct Columns(Vec<usize>);

#[derive(clap::Args)]
pub struct FieldOptions {
    /// A CSV, a TSV or the scorer's input, or - for standard input
    pub file: PathBuf,
    /// What each battlefield is worth [default: 1,2,3,...]
    #[arg(long, value_name = "1,2,3", value_delimiter = ',', value_parser = super::battlefield_value())]
    values: Option<Vec<u32>>,
    /// What an entry must spend [default: the most common total]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_UNITS)))]
    units: Option<u32>,
    /// What makes one result better than another
    #[arg(long, default_value = "score")]
    rank: Rank,
    /// Admit entries that spend too few units
    #[arg(long)]
    allow_short: bool,
    /// The battlefields' columns, such as B-K or 2-11 [default: found from the file]
    #[arg(long, value_name = "COLUMNS", value_parser = columns)]
    columns: Option<Columns>,
    /// The ids' column, such as A or 1 [default: found from the file]
    #[arg(long, value_name = "COLUMN", value_parser = one_column)]
    id_column: Option<usize>,
    #[command(flatten)]
    rules: super::rules::RuleOptions,
}

fn columns(text: &str) -> Result<Columns, &'static str> {
    entries::parse_columns(text)
        .map(Columns)
        .ok_or("give each column once, by letter or by number from 1, such as B-K or 2,4-6")
}

fn one_column(text: &str) -> Result<usize, &'static str> {
    if let [column] = columns(text)?.0[..] { Ok(column) } else { Err("give one column") }
}

pub struct Contest {
    pub entries: Entries,
    given: Given,
    pub ranking: Ranking,
    /// If there is one, it must play every game, since the field's own scoring is not the rule's.
    pub umpire: Option<Umpire>,
}

impl Contest {
    pub fn reading(&self) -> Reading<'_> {
        let rule = self.umpire.as_ref().map(|umpire| umpire.rule.name.as_str());
        Reading { entries: &self.entries, given: &self.given, ranking: self.ranking, rule }
    }
}

impl FieldOptions {
    pub fn read(&self) -> anyhow::Result<Contest> {
        let &Self { units, id_column, allow_short, .. } = self;
        let given = Given {
            values: self.values.clone(),
            units,
            columns: self.columns.clone().map(|columns| columns.0),
            id_column,
            allow_short,
        };
        let source = Source::read(&self.file, MOST_BYTES)?;
        let mut entries =
            entries::read(&source.text, &given).map_err(|Unreadable { cause, help }| {
                Problem::new(cause).at(&source.name).help(help)
            })?;
        entries.field.scoring = self.rules.scoring(entries.field.battlefields.count())?;
        let ranking = match self.rank {
            Rank::Score => Ranking::Score,
            Rank::Wins => Ranking::Wins,
            Rank::Points => Ranking::Points,
        };
        Ok(Contest { entries, given, ranking, umpire: self.rules.umpire()? })
    }
}
