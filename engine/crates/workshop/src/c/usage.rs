//! Whether C or C++ code uses a library's name. A variable, a function or a class of the author's
//! own may have any name, since `map` and `set` are everyday words.

use super::project::is_c_or_cpp;
use super::tokens::{self, is_in_a_word};
use crate::{SourceFile, Usage};

/// The words that a name follows where it is used, and not declared.
const NOT_TYPES: [&str; 12] = [
    "return", "new", "else", "using", "typedef", "const", "static", "do", "mutable", "auto",
    "inline", "define",
];
const TYPES: [&str; 11] = [
    "int", "long", "unsigned", "char", "short", "bool", "std", "string", "const", "pair", "size_t",
];

pub fn usage(code: &[SourceFile], forbidden: &[String]) -> Usage {
    let files: Vec<_> = code
        .iter()
        .filter(|it| is_c_or_cpp(&it.path))
        .map(|it| (it, tokens::without_main(tokens::of(&it.text))))
        .collect();
    for name in forbidden.iter().map(|it| it.trim_start_matches("std::")) {
        // Each has the two words before the name and the two after.
        let mut sightings = Vec::new();
        for (file, tokens) in &files {
            let word = |at: usize| tokens.get(at).map_or("", |it| it.text.as_str());
            for at in (0..tokens.len()).filter(|&at| word(at) == name) {
                let near = [at.wrapping_sub(2), at.wrapping_sub(1), at + 1, at + 2].map(word);
                sightings.push((near, format!("{}:{}", file.path, tokens[at].line)));
            }
        }
        let is_own_type = sightings
            .iter()
            .any(|([_, before, ..], _)| ["class", "struct", "using"].contains(before));
        let is_own = is_own_type || sightings.iter().any(|(near, _)| is_declared(*near));
        let is_use = |near: &[&str; 4]| match *near {
            ["std" | "pmr" | "ranges", "::", ..] => true,
            [_, "." | "->", ..] => false,
            ["define", ..] => !is_own,
            [.., "<", argument] => !is_own_type && (!is_own || TYPES.contains(&argument)),
            [.., after, _] => !is_own && (after == "(" || after.starts_with(is_in_a_word)),
        };
        if let Some((_, place)) = sightings.into_iter().find(|(near, _)| is_use(near)) {
            return Usage::Used { name: name.to_owned(), place };
        }
    }
    Usage::Unused
}

fn is_declared([first, before, after, _]: [&str; 4]) -> bool {
    let follows_a_type = ["*", "&", ">", "}", ","].contains(&before)
        || (before.starts_with(is_in_a_word) && !NOT_TYPES.contains(&before));
    let may_be_a_call = after == "(" && ["}", ","].contains(&before);
    (follows_a_type && after != "<" && !may_be_a_call && first != "define")
        || (["auto", "define"].contains(&before))
}

#[test]
fn the_librarys_names_are_found_and_the_authors_own_are_free() {
    let is_used = |code: &str| {
        let names =
            ["std::map", "std::set", "std::push_heap", "std::priority_queue", "HashMap", "hsearch"]
                .map(String::from);
        usage(&[SourceFile { path: "a.cpp".into(), text: code.into() }], &names) != Usage::Unused
    };
    for code in [
        "std::map<int, int> m;",
        "using namespace std; class A { set<int> set; };",
        "bool map_get(board_map *map) { map<string, long> m; }",
        "using namespace std; void f() { if (a) {} push_heap(a, b); }",
        "#define Q priority_queue\nQ<int> q;",
        "namespace s = std; s::priority_queue<Soldier> q;",
        "void f() { x = hsearch(item, FIND); }",
    ] {
        assert!(is_used(code), "{code}");
    }
    for code in [
        "#include <map>\n// std::map\nbool map_get(board_map *map) { return map->a < 3 && map < end; }",
        "using namespace std; int set = 0; if (set < size) it.set(1);",
        "class HashMap { HashMap() {} }; HashMap table; template <class T> struct set {}; set<int> own;",
        "static void push_heap(int *a) {} void f() { push_heap(a); }",
        "typedef struct { int n; } HashMap; HashMap table;",
        "int main() { std::priority_queue<int> oracle; }",
    ] {
        assert!(!is_used(code), "{code}");
    }
}
