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

/// A page holds those that it imports. They import each other as `web/dom.js`,
/// since nothing can be relative to a `data:` URL.
const MODULES: &[(&str, &str)] = modules![
    "battle-board.js",
    "battle-panels.js",
    "battle-state.js",
    "battle-viewpoint.js",
    "battle.js",
    "blotto.js",
    "chart.js",
    "colours.js",
    "contest-spread.js",
    "contest-standings.js",
    "contest.js",
    "dom.js",
    "feedback-growth.js",
    "feedback.js",
    "names.js",
    "player-address.js",
    "player-keys.js",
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

#[derive(Clone, Copy)]
pub struct Page {
    style: &'static str,
    /// The one of [`MODULES`] that draws it.
    module: &'static str,
}

pub const BATTLE: Page = Page { style: web!("viewer.css"), module: "battle.js" };
pub const BLOTTO: Page = Page { style: web!("viewer.css"), module: "blotto.js" };
pub const CONTEST: Page = Page { style: web!("contest.css"), module: "contest.js" };
pub const FEEDBACK: Page = Page { style: web!("feedback.css"), module: "feedback.js" };
pub const REPORT: Page = Page { style: web!("report.css"), module: "report.js" };

impl Page {
    pub fn write(&self, data: &Value, out: &mut dyn Write) -> io::Result<()> {
        self.write_with(None, data, out)
    }

    /// The name by which a script imports it.
    pub fn import(&self) -> String {
        format!("web/{}", self.module)
    }

    /// `inner` is a page that this one's script may import, to show it below.
    pub fn write_with(
        &self,
        inner: Option<Page>,
        data: &Value,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let url = |code| format!("data:text/javascript,{}", utf8_percent_encode(code, ESCAPED));
        let imports = needed(inner.iter().chain([self]))
            .into_iter()
            .map(|(name, code)| (name, url(code)))
            .collect();
        let inner_style = inner.map_or("", |page| page.style);
        let shell = web!("page.html")
            .replace("/* styles */", &[web!("base.css"), inner_style, self.style].concat())
            .replace("/* script */", &format!("import {:?};", self.import()))
            .replace("\"modules go here\"", &script_json(&imports));
        let (before, after) =
            shell.split_once("\"data goes here\"").expect("the shell has a place for the data");
        write!(out, "{before}{}{after}", script_json(data))
    }
}

/// The pages' own modules, and all that those import.
fn needed<'a>(pages: impl Iterator<Item = &'a Page>) -> Vec<(&'static str, &'static str)> {
    let own: Vec<String> = pages.map(Page::import).collect();
    let (mut needed, mut rest): (Vec<_>, Vec<_>) =
        MODULES.iter().copied().partition(|(name, _)| own.iter().any(|it| it == name));
    let mut searched = 0;
    while let Some(&(_, code)) = needed.get(searched) {
        needed.extend(rest.extract_if(.., |(name, _)| code.contains(*name)));
        searched += 1;
    }
    needed
}

/// With no `<` in it, no text can close the script that holds it.
fn script_json(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
