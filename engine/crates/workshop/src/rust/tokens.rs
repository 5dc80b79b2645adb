//! Rust source as a flat list of tokens, with no comments.
//!
//! `syn` would not do: it recurses on brackets that a student can nest to any depth, and it refuses code that does not compile.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(Clone)]
pub struct Token {
    /// As it is written, but that a raw name has lost its `r#`.
    pub text: String,
    pub line: usize,
}

/// `None` if it is not even made of Rust's tokens, with its brackets matched.
pub fn of(source: &str) -> Option<Vec<Token>> {
    // A stack and not recursion, since the brackets may be nested to any depth.
    let mut open = vec![(source.parse::<TokenStream>().ok()?.into_iter(), "")];
    let (mut tokens, mut line) = (Vec::new(), 1);
    while let Some((rest, closer)) = open.last_mut() {
        let tree = rest.next();
        line = tree.as_ref().map_or(line, |tree| tree.span().start().line);
        let text = match tree {
            None => {
                let closer = closer.to_string();
                open.pop();
                closer
            }
            Some(TokenTree::Group(group)) => {
                let (opener, closer) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace | Delimiter::None => ("{", "}"),
                };
                open.push((group.stream().into_iter(), closer));
                opener.to_owned()
            }
            Some(TokenTree::Ident(name)) => name.to_string().trim_start_matches("r#").to_owned(),
            Some(other) => other.to_string(),
        };
        tokens.push(Token { text, line });
    }
    // The parser keeps a copy of each text for as long as its places might be asked for.
    proc_macro2::extra::invalidate_current_thread_spans();
    Some(tokens)
}

/// Less the items that only `cargo test` builds.
pub fn without_tests(tokens: Vec<Token>) -> Vec<Token> {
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
pub fn group_length(words: &[&str]) -> usize {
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
