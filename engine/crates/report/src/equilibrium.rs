//! A solved Blotto game. Its JSON is also the file that `--save` writes.

use super::Report;
use super::contest::joined;
use super::table::Table;
use blotto::solve::{Equilibrium, Objective};
use games::mix;
use notice::text::counted;
use serde_json::{Value, json};

const SHOWN: usize = 10;

impl Report for Equilibrium {
    fn text(&self) -> String {
        let meaning = match self.objective {
            Objective::Points => "the first side's expected margin in points",
            Objective::Wins => "the first side's chance of a win, less that of a loss",
        };
        // Adding 0 turns the -0 of a fair game into 0.
        let value = (self.value * 1e6).round() / 1e6 + 0.0;
        let mut text = format!(
            "Value: {value:.6}, {meaning}\nGap: {:.1e}, the most that best replies to both mixes gain\n",
            self.gap
        );
        for ((side, mix), units) in ["First", "Second"].iter().zip(&self.strategies).zip(self.units)
        {
            let mut table = Table::new(&[">probability", "allocation"]);
            mix.iter().take(SHOWN).for_each(|part| {
                table.row([format!("{:.6}", part.probability), joined(&part.allocation)])
            });
            text += &format!(
                "\n{side} side, with {}: a mix of {}\n{}",
                counted(units, "unit"),
                counted(mix.len(), "allocation"),
                table.render()
            );
            if mix.len() > SHOWN {
                text += "… see --json or --save for the rest.\n";
            }
        }
        text + &mix::caveat(self)
            .map_or(String::new(), |caveat| format!("\n{}\n", caveat.replace(". ", ".\n")))
    }

    fn json(&self) -> Value {
        json!(self)
    }
}
