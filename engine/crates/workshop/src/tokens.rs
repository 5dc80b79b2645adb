//! Rust source as a flat list of tokens, with no comments.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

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
