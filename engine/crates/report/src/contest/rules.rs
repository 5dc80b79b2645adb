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
        self.rule.map_or_else(|| self.house_rules().to_string(), games::rule::sentence)
    }

    /// A line of the summary, or nothing under the handout's rules.
    pub(super) fn rules_line(&self) -> String {
        match self.rule.is_none() && self.house_rules().are_the_handouts() {
            true => String::new(),
            false => format!("Rules: {}\n", self.rules_sentence()),
        }
    }

    /// Fields of the JSON, or none under the handout's rules.
    pub(super) fn rules_json(&self) -> Value {
        if let Some(rule) = self.rule {
            return json!({ "rules": { "rule": rule } });
        }
        let rules = self.house_rules();
        if rules.are_the_handouts() {
            return json!({});
        }
        let margin = rules.margins(self.entries.field.battlefields.count());
        json!({ "rules": { "ties": rules.ties, "margin": margin, "streak": rules.streak } })
    }
}
