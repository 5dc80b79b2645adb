//! The results of `engine check`: for the terminal, as JSON, and for Gradescope.

use super::Report;
use super::table::Table;
use console::style;
use judge::check::{Checkup, Growth, SIZES, Status};
use notice::text::{grouped, printable, printable_lines};
use serde_json::{Value, json};

pub struct Checkups<'a> {
    pub all: &'a [Checkup],
    pub is_sealed: bool,
}

impl Report for Checkups<'_> {
    fn is_sealed(&self) -> bool {
        self.is_sealed
    }

    fn text(&self) -> String {
        self.all.iter().map(checkup_text).collect::<Vec<_>>().join("\n")
    }

    fn json(&self) -> Value {
        let plugin = |checkup: &Checkup| {
            let Checkup { name, checks, growth, .. } = checkup;
            json!({ "name": name, "passed": checkup.passed(), "checks": checks, "growth": growth })
        };
        json!({ "sizes": SIZES, "plugins": self.all.iter().map(plugin).collect::<Value>() })
    }
}

fn checkup_text(checkup: &Checkup) -> String {
    let name = printable(&checkup.name);
    let mut text = format!("{}\n", style(&name).bold());
    let width = checkup.checks.iter().map(|check| check.name.chars().count()).fold(23, usize::max);
    for check in &checkup.checks {
        let label = match check.status {
            Status::Pass => style("pass").green(),
            Status::Warn => style("warn").yellow(),
            Status::Fail => style("FAIL").red().bold(),
            Status::Skip => style("skip").dim(),
        };
        let message = printable_lines(&check.message);
        let (first_line, rest) = message.split_once('\n').unwrap_or((&message, ""));
        text += &format!("  {label}  {:<width$} {first_line}\n", check.name);
        if !rest.is_empty() {
            // Not indented, so that a test can be copied as it stands.
            text += &format!("\n{rest}\n\n");
        }
    }
    if !checkup.growth.is_empty() {
        text += &format!(
            "\nMean count of one operation, by the entries held:\n{}",
            growth_table(&checkup.growth)
        );
    }
    let failures = checkup.checks.iter().filter(|check| check.status == Status::Fail).count();
    text + &match failures {
        0 => format!("\n{name} passed.\n"),
        _ => format!("\n{name} failed {failures} of {} checks.\n", checkup.checks.len()),
    }
}

fn growth_table(measured: &[Growth]) -> String {
    let sizes = SIZES.map(|size| format!(">{}", grouped(size)));
    let headings: Vec<&str> = ["operation"]
        .into_iter()
        .chain(sizes.iter().map(String::as_str))
        .chain(["nearest"])
        .collect();
    let mut table = Table::new(&headings);
    for growth in measured {
        let counts = (0..SIZES.len()).map(|size| {
            growth.counts.get(size).map_or("-".to_owned(), |count| format!("{count:.1}"))
        });
        table.row(
            [growth.operation.to_owned()]
                .into_iter()
                .chain(counts)
                .chain([growth.order.unwrap_or("-").to_owned()]),
        );
    }
    table.render()
}

/// Gradescope's `results.json`. Each check is worth one point, and a warning earns it.
pub fn gradescope(checkups: &[Checkup]) -> Value {
    const RANKED_SIZE: usize = 3;
    let (mut tests, mut leaderboard) = (Vec::new(), Vec::new());
    for checkup in checkups {
        let prefix = if checkups.len() > 1 {
            format!("{}: ", printable(&checkup.name))
        } else {
            String::new()
        };
        tests.extend(checkup.checks.iter().map(|check| {
            let score = u8::from(matches!(check.status, Status::Pass | Status::Warn));
            let (name, output) =
                (format!("{prefix}{}", check.name), printable_lines(&check.message));
            json!({ "name": name, "score": score, "max_score": 1, "output": output })
        }));
        let ranked = |growth: &Growth| {
            let size = grouped(SIZES[RANKED_SIZE]);
            let name = format!("{prefix}{} count at {size}", growth.operation);
            let value = (growth.counts.get(RANKED_SIZE)? * 100.0).round() / 100.0;
            Some(json!({ "name": name, "value": value, "order": "asc" }))
        };
        // Only counts that have passed the audit may be ranked.
        if checkup.passed() {
            leaderboard.extend(checkup.growth.iter().filter_map(ranked));
        }
    }
    json!({ "format": 1, "tests": tests, "leaderboard": leaderboard })
}
