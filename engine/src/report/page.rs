//! One HTML file that needs nothing else: the shell, styles and scripts of `web/`, and some data.

use serde_json::Value;
use std::io::{self, Write};

macro_rules! web {
    ($($file:literal),+) => { &[$(include_str!(concat!("../../web/", $file))),+] };
}

pub struct Page {
    styles: &'static [&'static str],
    /// Each module comes after those that it imports.
    modules: &'static [&'static str],
}

pub const BATTLE: Page = Page {
    styles: web!("base.css", "viewer.css"),
    modules: web!(
        "dom.js",
        "colours.js",
        "chart.js",
        "player.js",
        "battle-state.js",
        "battle-board.js",
        "battle-panels.js",
        "battle.js"
    ),
};
pub const BLOTTO: Page = Page {
    styles: web!("base.css", "viewer.css"),
    modules: web!("dom.js", "colours.js", "chart.js", "player.js", "blotto.js"),
};
pub const REPORT: Page = Page {
    styles: web!("base.css", "report.css"),
    modules: web!(
        "dom.js",
        "colours.js",
        "chart.js",
        "report-standings.js",
        "report-heat-map.js",
        "report-plot.js",
        "report.js"
    ),
};

impl Page {
    pub fn write(&self, data: &Value, out: &mut dyn Write) -> io::Result<()> {
        // The modules share one script, so their one-line imports and their `export`s are dropped.
        let lines = self
            .modules
            .iter()
            .flat_map(|module| module.lines())
            .filter(|line| !line.starts_with("import "));
        let script: Vec<&str> =
            lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
        let shell = include_str!("../../web/page.html")
            .replace("/* styles */", &self.styles.concat())
            .replace("/* script */", &script.join("\n"));
        let (before, after) =
            shell.split_once("\"data goes here\"").expect("the shell has a place for the data");
        // With no `<` in it, no text of a user's can close the script that holds it.
        write!(out, "{before}{}{after}", data.to_string().replace('<', "\\u003c"))
    }
}
