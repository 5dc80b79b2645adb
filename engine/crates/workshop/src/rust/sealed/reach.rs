//! Whether a crate reaches outside itself. Plain cases are refused from their tokens, before rustc
//! starts. A macro can disguise one, so rustc's own list of what it read has the last word.

use crate::build::Failure;
use crate::build::inputs::{Inputs, resolve};
use crate::build::sources::Sources;
use crate::rust::manifest::Plain;
use crate::rust::tokens::{self, Token};
use crate::{Blame, Unusable};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// All that `env!` may read.
pub const VARIABLES: [(&str, &str); 3] =
    [("CARGO_PKG_NAME", "plugin"), ("CARGO_CRATE_NAME", "plugin"), ("CARGO_PKG_VERSION", "0.0.0")];
const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];
const ENVS: [&str; 2] = ["env", "option_env"];

pub fn reaches_out(what: &str) -> Unusable {
    Unusable::new(
        format!("cannot be sealed: {what} that reaches outside the crate"),
        "a sealed build reads only the crate's own files, by plain relative paths, and no variables",
    ).blame(Blame::Sealing)
}

/// Refuses what would run the author's code or plainly reach out. `plain` is [`Plain::of`]'s answer.
pub fn admit(plain: Result<Plain, String>, sources: &Sources) -> Result<Plain, Unusable> {
    let plain = plain.map_err(|extra| {
        let advice = "a sealed crate has only army-api under [dependencies], and no build script";
        Unusable::new(format!("cannot be sealed: it has {extra}"), advice).blame(Blame::Sealing)
    })?;
    if !is_own(Path::new(&plain.root), sources) {
        return Err(reaches_out("its Cargo.toml has a path"));
    }
    for (file, tokens) in code(sources).filter(|(file, _)| is_built(file)) {
        let is_beside = |path: &str| is_own(&file.with_file_name(path), sources);
        for (index, Token { text, line }) in tokens.iter().enumerate() {
            let next = |step: usize| tokens.get(index + step).map_or("", |token| &token.text);
            let literal = |step| next(step).strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            let what = match &**text {
                _ if next(1) == "!" && next(2) != "=" && INCLUDES.contains(&&**text) => {
                    (!literal(3).is_some_and(is_beside)).then(|| format!("an `{text}!`"))
                }
                _ if next(1) == "!" && next(2) != "=" && ENVS.contains(&&**text) => {
                    (!literal(3).is_some_and(is_given)).then(|| format!("an `{text}!`"))
                }
                "#" if [next(1), next(2), next(3)] == ["[", "path", "="] => {
                    let leaves = |path: &str| resolve(&file.with_file_name(path)).is_none();
                    literal(4).is_none_or(leaves).then(|| "a `#[path]`".to_owned())
                }
                _ => None,
            };
            if let Some(what) = what {
                return Err(reaches_out(&format!("{}:{line} has {what}", file.display())));
            }
        }
    }
    Ok(plain)
}

/// Whether rustc read only the crate's own files and the given variables.
pub fn are_all_own(inputs: &Inputs, sources: &Sources) -> bool {
    inputs.variables.iter().all(|variable| is_given(variable))
        && inputs.files.iter().all(|file| is_own(file, sources))
}

/// Whether the crate has the words for a disguised reach. No macro can make up a name.
pub fn is_possible(sources: &Sources) -> bool {
    let words: HashSet<String> = code(sources).flat_map(|(_, all)| all).map(|it| it.text).collect();
    INCLUDES.iter().any(|word| words.contains(*word))
        || (words.contains("path") && words.contains("mod"))
}

/// The same failure without the compiler's words, since those might quote what was reached.
pub fn without_quotes(failure: Failure) -> Failure {
    let advice = "the compiler's words are withheld from a sealed crate that may include other files; \
                  `cargo build` shows them";
    match failure {
        Failure::Own { why, place, code } => Failure::Own {
            why: Unusable::new(format!("does not compile, at {place}"), advice).blame(why.blame),
            place,
            code,
        },
        Failure::Unexplained(_) => Failure::Unexplained(Unusable::new(
            "could not be built, which may be this machine's doing",
            advice,
        )),
        other => other,
    }
}

fn is_built(file: &Path) -> bool {
    !["tests", "benches", "examples"].iter().any(|folder| file.starts_with(folder))
}

fn is_given(variable: &str) -> bool {
    VARIABLES.iter().any(|(name, _)| *name == variable)
}

fn is_own(path: &Path, sources: &Sources) -> bool {
    resolve(path).is_some_and(|path| sources.files.contains_key(&path))
}

fn code(sources: &Sources) -> impl Iterator<Item = (&PathBuf, Vec<Token>)> {
    let is_root = |path: &Path| {
        sources.plain.as_ref().is_some_and(|it| resolve(it.root.as_ref()).as_deref() == Some(path))
    };
    let is_code = move |path: &Path| path.extension() == Some("rs".as_ref()) || is_root(path);
    let files = sources.files.iter().filter(move |(path, _)| is_code(path));
    // What has no tokens cannot be compiled, and so reaches nothing.
    files.filter_map(|(path, bytes)| Some((path, tokens::of(&String::from_utf8_lossy(bytes))?)))
}
