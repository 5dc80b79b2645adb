//! Whether a crate's code uses a name. Comments, strings, tests and files that are not built do not
//! count. No macro can make up a name, so one that is used is among the tokens.

use crate::Found;
use crate::build::sources::Sources;
use crate::tokens::{self, Token};
use games::game::LibraryKind;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Debug, PartialEq)]
pub enum Usage {
    Unused,
    Used {
        name: String,
        place: String,
    },
    /// Some of its code could not be searched, for this reason.
    Unreadable(String),
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

pub fn usage(found: &Found, names: &[String]) -> Usage {
    if names.is_empty() {
        return Usage::Unused;
    }
    if found.kind().is_some() {
        return Usage::Unreadable("it is a built library, whose source cannot be read".to_owned());
    }
    match Sources::read(found, LibraryKind::Native) {
        Ok(sources) => search(&sources.files, names),
        Err(unusable) => Usage::Unreadable(format!("it {}", unusable.reason)),
    }
}

fn search(files: &Files, names: &[String]) -> Usage {
    let mut waiting: Vec<&PathBuf> = roots(files).collect();
    let (mut seen, mut usage) = (BTreeSet::new(), Usage::Unused);
    while let Some(file) = waiting.pop() {
        if !seen.insert(file) {
            continue;
        }
        let Some(code) = tokens::of(&String::from_utf8_lossy(&files[file])).map(without_tests)
        else {
            usage = Usage::Unreadable(format!("{} could not be searched", file.display()));
            continue;
        };
        for (index, Token { text, line }) in code.iter().enumerate() {
            let place = || format!("{}:{line}", file.display());
            if names.contains(text) {
                return Usage::Used { name: text.clone(), place: place() };
            }
            match opening(&code, index) {
                None => {}
                Some(Opening::Unknown) => {
                    usage = Usage::Unreadable(format!(
                        "{} may bring in code that was not searched",
                        place()
                    ));
                }
                Some(opening) => waiting.extend(files.keys().filter(|it| opening.may_be(it))),
            }
        }
    }
    usage
}

/// The first file of the crate, and of each that it depends on by path.
fn roots(files: &Files) -> impl Iterator<Item = &PathBuf> {
    let is_built =
        |home: &Path| home == Path::new("") || home.parent() == Some(".dependencies".as_ref());
    let manifests = files.iter().filter(|(path, _)| path.ends_with("Cargo.toml"));
    manifests.filter_map(move |(path, text)| {
        let home = path.parent().filter(|home| is_built(home))?;
        let manifest: toml::Table = toml::from_slice(text).ok()?;
        let named = manifest.get("lib").and_then(|lib| lib.get("path")?.as_str());
        let root = home.join(named.unwrap_or("src/lib.rs"));
        // A path that is not plain is known by its last name.
        let by_name = || files.keys().find(|file| file.file_name() == root.file_name());
        files.keys().find(|file| **file == root).or_else(by_name)
    })
}

/// A way for code to bring in another file.
enum Opening<'a> {
    /// `None` if a macro supplies its name.
    Module(Option<&'a str>),
    File(&'a Path),
    Unknown,
}

fn opening(code: &[Token], index: usize) -> Option<Opening<'_>> {
    let at = |step: isize| {
        index.checked_add_signed(step).and_then(|it| code.get(it)).map_or("", |it| &*it.text)
    };
    let file = |step| {
        let literal = at(step).strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        literal
            .filter(|text| !text.contains('\\'))
            .map_or(Opening::Unknown, |it| Opening::File(it.as_ref()))
    };
    Some(match [at(-1), at(0), at(1), at(2)] {
        [_, "mod", "$", _] => Opening::Module(None),
        [_, "mod", name, ";"] => Opening::Module(Some(name)),
        [_, "include", "!", "(" | "[" | "{"] => file(3),
        [_, "include", "as", _] => Opening::Unknown,
        ["[" | "," | "(" | "{", "path", "=", next] if next.contains(['"', '$']) => file(2),
        _ => return None,
    })
}

impl Opening<'_> {
    fn may_be(&self, file: &Path) -> bool {
        match self {
            Self::File(path) => file.file_name() == path.file_name(),
            _ if ["tests", "benches", "examples"].iter().any(|it| file.starts_with(it)) => false,
            Self::Module(Some(name)) => {
                file.ends_with(format!("{name}.rs")) || file.ends_with(format!("{name}/mod.rs"))
            }
            Self::Module(None) => file.extension() == Some("rs".as_ref()),
            Self::Unknown => false,
        }
    }
}

fn without_tests(tokens: Vec<Token>) -> Vec<Token> {
    let words: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    if words.starts_with(&["#", "!", "[", "cfg", "(", "test", ")"]) {
        return Vec::new();
    }
    let (mut is_kept, mut index) = (vec![true; words.len()], 0);
    while index < words.len() {
        index += match words[index..] {
            // A macro may drop an attribute, so nothing that one is given counts as a test.
            ["!", "(" | "[" | "{", ..] => 1 + group_length(&words[index + 1..]),
            ["macro_rules", "!", _, ..] => 3 + group_length(&words[index + 3..]),
            ["#", "[", "test", "]", ..]
            | ["#", "[", "cfg", "(", "test", ")", ..]
            | ["#", "[", "cfg", "(", "all", "(", "test", ..] => {
                let length = item_length(&words[index..]);
                is_kept[index..index + length].fill(false);
                length.max(1)
            }
            _ => 1,
        };
    }
    tokens
        .into_iter()
        .zip(is_kept)
        .filter_map(|(token, is_kept)| is_kept.then_some(token))
        .collect()
}

/// That of the first word, or of the brackets that it opens.
fn group_length(words: &[&str]) -> usize {
    let mut depth = 0;
    let is_last = |word: &&str| {
        depth +=
            i32::from(["(", "[", "{"].contains(word)) - i32::from([")", "]", "}"].contains(word));
        depth <= 0
    };
    words.iter().position(is_last).map_or(words.len(), |last| last + 1)
}

/// That of the item which these attributes are on, or 0 if they are on a field or a statement.
fn item_length(words: &[&str]) -> usize {
    let mut length = 0;
    let ends_at_braces = loop {
        length += match words[length..] {
            ["#" | "pub", "[" | "(", ..] => 1 + group_length(&words[length + 1..]),
            ["pub" | "async" | "unsafe", ..] | ["const", "fn", ..] => 1,
            ["mod" | "fn" | "impl" | "struct" | "enum" | "trait", ..] => break true,
            ["const", "{", ..] => return 0,
            ["use" | "const" | "static" | "type" | "extern", ..] => {
                break words[length] == "extern";
            }
            _ => return 0,
        };
    };
    while let Some(&word) = words.get(length).filter(|word| ![")", "]", "}"].contains(word)) {
        length += group_length(&words[length..]);
        if word == ";" || (word == "{" && ends_at_braces) {
            break;
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The code is src/lib.rs. Every other file uses the name.
    fn usage_in(code: &str) -> Usage {
        let others = ["src/a.rs", "src/b/mod.rs", "src/tests.rs", "tests/a2.rs", "notes.txt"];
        let files = others.map(|file| (file, "use Heap;")).into_iter();
        let files = files.chain([("Cargo.toml", "[lib]"), ("src/lib.rs", code)]);
        search(
            &files.map(|(path, text)| (path.into(), text.into())).collect(),
            &["Heap".to_owned()],
        )
    }

    #[test]
    fn comments_strings_tests_and_files_that_are_not_built_are_free() {
        for code in [
            "// Heap\n/* /* Heap */ Heap */ /// Heap\nfn f() { \"Heap\"; r#\"\" Heap\"#; MyHeap; '\"'; }",
            "#[cfg(test)] mod tests { use Heap; fn f() {} } fn a() { let path = \"notes.txt\"; }",
            "#[test] #[ignore] pub(crate) fn f(a: [u8; 2]) { Heap }",
            "#[cfg(test)] use a::{B, Heap}; #[cfg(all(test, unix))] const A: B = B {}.with(Heap);",
            "export! { army: A } #[cfg(test)] mod tests; mod a2;",
            "#![cfg(test)] use Heap;",
        ] {
            assert_eq!(usage_in(code), Usage::Unused, "{code}");
        }
    }

    #[test]
    fn a_use_is_found_however_it_is_dressed() {
        for (code, place) in [
            ("\nuse a::Heap as Mine;", "src/lib.rs:2"),
            ("type A = r#Heap;", "src/lib.rs:1"),
            ("#[cfg(test)] mod tests {}\nuse Heap;", "src/lib.rs:2"),
            ("#[cfg(not(test))] use Heap;", "src/lib.rs:1"),
            ("#[cfg(any(test, unix))] use Heap;", "src/lib.rs:1"),
            ("struct A { #[cfg(test)] pub a: u8, b: Heap }", "src/lib.rs:1"),
            ("fn f() { #[cfg(test)] const {} Heap; }", "src/lib.rs:1"),
            ("strip! { #[cfg(test)] use Heap; }", "src/lib.rs:1"),
            ("macro_rules! m { () => { strip(#[test] fn f() { Heap }) } }", "src/lib.rs:1"),
            ("mod a;", "src/a.rs:1"),
            ("pub mod b;", "src/b/mod.rs:1"),
            ("macro_rules! m { ($it:ident) => { mod $it; } }", "src/tests.rs:1"),
            ("#[path = \"../tests/a2.rs\"] mod c;", "tests/a2.rs:1"),
            ("include!(\"../notes.txt\");", "notes.txt:1"),
        ] {
            assert_eq!(
                usage_in(code),
                Usage::Used { name: "Heap".into(), place: place.into() },
                "{code}"
            );
        }
    }

    #[test]
    fn what_cannot_be_followed_is_said_to_be_unread() {
        for code in [
            "include!(concat!(\"a\", \".rs\"));",
            "use std::include as get;",
            "#[path = \"\\x61.rs\"] mod c;",
            "(",
        ] {
            assert!(matches!(usage_in(code), Usage::Unreadable(_)), "{code}");
        }
    }
}
