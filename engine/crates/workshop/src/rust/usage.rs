//! Whether the code that the compiler read uses a name. Comments, strings and tests do not count.
//! No macro can make up a name, so one that is used is among the tokens.

use crate::SourceFile;
use crate::rust::tokens::{self, Token};

#[derive(Debug, PartialEq)]
pub enum Usage {
    Unused,
    /// It comes from a library.
    Used {
        name: String,
        place: String,
    },
    /// A person must look, for this reason.
    Unclear(String),
}

/// The words that a name follows where the author gives it to something of their own.
const DEFINERS: [&str; 12] = [
    "struct",
    "enum",
    "union",
    "trait",
    "type",
    "mod",
    "fn",
    "const",
    "static",
    "let",
    "as",
    "macro_rules",
];

/// One place where a name stands.
struct Sighting<'a> {
    name: &'a str,
    place: String,
    defines: bool,
    is_from_library: bool,
}

pub fn usage(code: &[SourceFile], names: &[String]) -> Usage {
    if code.iter().all(|file| crate::is_c_or_cpp(&file.path)) {
        return crate::c::usage::usage(code, names);
    }
    let read = |file: &SourceFile| tokens::of(&file.text).map(tokens::without_tests);
    let (rust, others): (Vec<_>, Vec<_>) = code.iter().partition(|it| it.path.ends_with(".rs"));
    let rust: Vec<_> =
        rust.into_iter().map(|file| (file, read(file).unwrap_or_default())).collect();
    let all: Vec<_> = rust.iter().flat_map(|(file, code)| sightings(file, code, names)).collect();
    let is_defined = |name: &str| all.iter().any(|it| it.defines && it.name == name);
    if let Some(used) = all.iter().find(|it| it.is_from_library || !is_defined(it.name)) {
        return Usage::Used { name: used.name.to_owned(), place: used.place.clone() };
    }
    if let Some(Sighting { name, place, .. }) = all.iter().find(|it| it.defines) {
        return Usage::Unclear(format!(
            "it has a {name} of its own, at {place}, and that name is forbidden"
        ));
    }
    // Any other file is plain text, unless the crate has the words that could make code of it.
    let mut words = rust.iter().flat_map(|(_, code)| code).map(|token| token.text.as_str());
    let may_be_code = rust.is_empty() || words.any(|word| ["include", "path"].contains(&word));
    let mention = others.iter().filter(|_| may_be_code).find_map(|file| {
        let name = names.iter().find(|name| file.text.contains(*name))?;
        Some(format!("{} has the forbidden name {name}, and may be built as code", file.path))
    });
    mention.map_or(Usage::Unused, Usage::Unclear)
}

fn sightings<'a>(file: &SourceFile, code: &'a [Token], names: &[String]) -> Vec<Sighting<'a>> {
    let mut sightings = Vec::new();
    // For each open bracket, the word before it and the one before that.
    let mut open: Vec<[&str; 2]> = Vec::new();
    let mut is_in_collections = false;
    for (index, Token { text, line }) in code.iter().enumerate() {
        let back = |steps| index.checked_sub(steps).map_or("", |at: usize| code[at].text.as_str());
        match text.as_str() {
            "(" | "[" | "{" => open.push([back(1), back(2)]),
            ")" | "]" | "}" => drop(open.pop()),
            "collections" => is_in_collections = [back(3), back(1)] == ["std", ":"],
            ";" | "=" => is_in_collections = false,
            _ => {}
        }
        if names.contains(text) {
            let is_variant = open.last().is_some_and(|[_, keyword]| *keyword == "enum")
                && ["{", ",", "]"].contains(&back(1));
            let follows_a_path = back(1) == ":" || open.last().is_some_and(|it| it[0] == ":");
            let defines = is_variant || DEFINERS.contains(&back(1 + usize::from(back(1) == "!")));
            sightings.push(Sighting {
                name: text,
                place: format!("{}:{line}", file.path),

                defines,
                is_from_library: is_in_collections && follows_a_path && !defines,
            });
        }
    }
    sightings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usage_in(code: &str) -> Usage {
        let file = |(path, text): (&str, &str)| SourceFile { path: path.into(), text: text.into() };
        usage(&[("src/lib.rs", code), ("notes.txt", "Heap")].map(file), &["Heap".to_owned()])
    }

    #[test]
    fn comments_strings_tests_and_text_files_are_free() {
        for code in [
            "// Heap\n/* /* Heap */ Heap */ /// Heap\nfn f() { \"Heap\"; r#\"\" Heap\"#; MyHeap; '\"'; }",
            "#[cfg(test)] mod tests { use Heap; fn f() {} } const A: &str = include_str!(\"notes.txt\");",
            "#[test] #[ignore] pub(crate) fn f(a: [u8; 2]) { Heap }",
            "#[cfg(test)] use a::{B, Heap}; #[cfg(all(test, unix))] const A: B = B {}.with(Heap);",
            "#![cfg(test)] use Heap;",
        ] {
            assert_eq!(usage_in(code), Usage::Unused, "{code}");
        }
    }

    #[test]
    fn a_use_is_found_however_it_is_dressed() {
        for (code, line) in [
            ("\nuse a::Heap as Mine;", 2),
            ("type A = r#Heap;", 1),
            ("#[cfg(test)] mod tests {}\nuse Heap;", 2),
            ("#[cfg(not(test))] use Heap;", 1),
            ("#[cfg(any(test, unix))] use Heap;", 1),
            ("struct A { #[cfg(test)] pub a: u8, b: Heap }", 1),
            ("fn f() { #[cfg(test)] const {} Heap; }", 1),
            ("strip! { #[cfg(test)] use Heap; }", 1),
            ("macro_rules! m { () => { strip(#[test] fn f() { Heap }) } }", 1),
            ("struct Heap(\nstd::collections::Heap<u32>);", 2),
            ("mod a { struct Heap; }\nuse std::collections::{VecDeque, Heap};", 2),
        ] {
            let place = format!("src/lib.rs:{line}");
            assert_eq!(usage_in(code), Usage::Used { name: "Heap".into(), place }, "{code}");
        }
    }

    #[test]
    fn a_name_of_the_authors_own_is_for_a_person_to_judge() {
        for code in [
            "use std::collections::VecDeque; pub struct Heap; impl Heap {} type A = crate::Heap;",
            "enum Kind { List, Heap } fn f() { Kind::Heap; }",
            "type Heap = Vec<u8>;",
            "include!(\"../notes.txt\");",
        ] {
            assert!(matches!(usage_in(code), Usage::Unclear(_)), "{code}");
        }
    }
}
