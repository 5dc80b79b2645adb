//! What a contest's games were scored by.

use super::Reading;
use blotto::HouseRules;
use serde_json::{Value, json};

impl Reading<'_> {
    fn house_rules(&self) -> HouseRules {
        self.entries.field.scoring.monotone().cloned().unwrap_or_default()
    }

    /// One sentence, for entrants.
    pub fn rules_sentence(&self) -> String {
        self.house_rules().to_string()
    }

    /// A line of the summary, or nothing under the handout's rules.
    pub(super) fn rules_line(&self) -> String {
        match self.house_rules().are_the_handouts() {
            true => String::new(),
            false => format!("Rules: {}\n", self.rules_sentence()),
        }
    }

    /// Fields of the JSON, or none under the handout's rules.
    pub(super) fn rules_json(&self) -> Value {
        let rules = self.house_rules();
        if rules.are_the_handouts() {
            return json!({});
        }
        let battlefields = 0..self.entries.field.battlefields.count();
        let margin: Vec<u32> = battlefields.map(|at| rules.margin_at(at)).collect();
        json!({ "rules": { "ties": rules.ties, "margin": margin, "streak": rules.streak } })
    }
}
