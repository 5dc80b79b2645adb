//! One HTML file that needs nothing else: the shell, styles and scripts of `web/`, and some data.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;
use std::io::{self, Write};

macro_rules! web {
    ($file:literal) => {
        include_str!(concat!("../../web/", $file))
    };
}

macro_rules! modules {
    ($($file:literal,)+) => { &[$((concat!("web/", $file), web!($file))),+] };
}

/// Every page holds them all, and the browser loads those that are imported. They import each other
/// as `web/dom.js`, since nothing can be relative to a `data:` URL.
const MODULES: &[(&str, &str)] = modules![
    "battle-board.js",
    "battle-panels.js",
    "battle-state.js",
    "battle.js",
    "blotto.js",
    "chart.js",
    "colours.js",
    "dom.js",
    "names.js",
    "player.js",
    "report-address.js",
    "report-entrant.js",
    "report-faults.js",
    "report-heat-map.js",
    "report-plot.js",
    "report-search.js",
    "report-standings.js",
    "report.js",
];

/// What a URL would drop or take for its own syntax.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?');

pub struct Page {
    style: &'static str,
    /// The one of [`MODULES`] that draws it.
    module: &'static str,
}

pub const BATTLE: Page = Page { style: web!("viewer.css"), module: "battle.js" };
pub const BLOTTO: Page = Page { style: web!("viewer.css"), module: "blotto.js" };
pub const REPORT: Page = Page { style: web!("report.css"), module: "report.js" };

impl Page {
    pub fn write(&self, data: &Value, out: &mut dyn Write) -> io::Result<()> {
        let url = |code| format!("data:text/javascript,{}", utf8_percent_encode(code, ESCAPED));
        let imports = MODULES.iter().map(|&(name, code)| (name, url(code))).collect();
        let shell = web!("page.html")
            .replace("/* styles */", &[web!("base.css"), self.style].concat())
            .replace("/* script */", &format!("import \"web/{}\";", self.module))
            .replace("\"modules go here\"", &script_json(&imports));
        let (before, after) =
            shell.split_once("\"data goes here\"").expect("the shell has a place for the data");
        write!(out, "{before}{}{after}", script_json(data))
    }
}

/// With no `<` in it, no text can close the script that holds it.
fn script_json(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
