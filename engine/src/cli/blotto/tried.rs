//! Where an allocation would have ranked, had it been entered.

use super::field::Contest;
use super::rules;
use blotto::{Field, Results};
use notice::problem::Problem;
use notice::text::quoted;
use report::contest::Placing;

pub fn allocations(contest: &Contest, lists: &[String]) -> Result<Vec<Vec<u32>>, Problem> {
    let allocation = |list: &String| {
        contest.entries.admit(list, &contest.given).map_err(|flaw| {
            Problem::new(format!("{} {flaw}", quoted(list)))
                .at("--try")
                .help("give a whole number for each battlefield, and spend what the entries must")
        })
    };
    lists.iter().map(allocation).collect()
}

/// Each entry's `results` gain its game against the newcomer, since that can change who is ahead.
pub fn placing<'a>(
    contest: &Contest,
    results: &[Results],
    allocation: &'a [u32],
) -> anyhow::Result<Placing<'a>> {
    let field = &contest.entries.field;
    let all = if let Some(rule_plugin) = &contest.rule_plugin {
        // A plugin plays only whole contests.
        let joined = Field {
            battlefields: field.battlefields.clone(),
            scoring: field.scoring.clone(),
            units: field.units,
            counts: [&field.counts, allocation].concat(),
        };
        rules::all_pairs(&joined, Some(rule_plugin))?
    } else {
        let mut all = results.to_vec();
        for (results, theirs) in all.iter_mut().zip(field.allocations()) {
            results.add_game(field.scoring.points(field.battlefields.values(), theirs, allocation));
        }
        all.push(field.play(allocation));
        all
    };
    Ok(Placing::of_last(allocation, &all, contest.ranking))
}
