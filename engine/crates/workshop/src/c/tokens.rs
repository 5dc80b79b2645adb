//! C or C++ source as a flat list of tokens, with no comments. No macro is expanded.

use crate::rust::tokens::{Token, group_length};
use games::game::Role;

/// Each role, the function that makes it in C, and the macro that does in C++.
const MAKERS: [(Role, &str, &str); 3] = [
    (Role::Army, "queue_new", "EXPORT_ARMY"),
    (Role::Board, "map_new", "EXPORT_BOARD"),
    (Role::Bot, "bot_new", "EXPORT_BOT"),
];

/// An included file's name is one token, with its quotes or its angle brackets.
pub fn of(source: &str) -> Vec<Token> {
    let (mut tokens, mut rest, mut line) = (Vec::<Token>::new(), source, 1);
    while let Some(first) = rest.chars().next() {
        let through = |end: &str, from: usize| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        let length = match first {
            '/' if is_comment => through(if rest.starts_with("//") { "\n" } else { "*/" }, 2),
            '<' if tokens.last().is_some_and(|it| it.text == "include") => {
                through(">", 1).min(through("\n", 1))
            }
            'R' if rest.starts_with("R\"")
                && let Some((mark, _)) = rest[2..].split_once('(') =>
            {
                through(&format!("){mark}\""), 2)
            }
            '"' | '\'' => literal_length(rest, first),
            _ if is_in_a_word(first) => rest
                .find(|it| !is_in_a_word(it) && (it != '\'' || !first.is_ascii_digit()))
                .unwrap_or(rest.len()),
            _ if rest.starts_with("::") || rest.starts_with("->") => 2,
            _ => first.len_utf8(),
        };
        let (text, after) = rest.split_at(length);
        if !(is_comment || first.is_whitespace() || first == '\\') {
            tokens.push(Token { text: text.to_owned(), line });
        }
        (rest, line) = (after, line + text.matches('\n').count());
    }
    tokens
}

pub fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// One that is never closed ends with its line.
fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let is_end = |&(_, letter): &(usize, char)| {
        let ends = !is_escaped && (letter == quote || letter == '\n');
        is_escaped = !is_escaped && letter == '\\';
        ends
    };
    text.char_indices().skip(1).find(is_end).map_or(text.len(), |(at, _)| at + 1)
}

pub fn words(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

/// From a function's name to the end of its body, if it is defined here.
fn definition(words: &[&str], name: &str) -> Option<std::ops::Range<usize>> {
    (0..words.len()).filter(|&at| words[at..].starts_with(&[name, "("])).find_map(|at| {
        let brace = at + 1 + group_length(&words[at + 1..]);
        (words.get(brace) == Some(&"{")).then(|| at..brace + group_length(&words[brace..]))
    })
}

/// Whether C source has the body of a function.
pub fn defines(source: &str, function: &str) -> bool {
    definition(&words(&of(source)), function).is_some()
}

/// The first of `functions` that C source calls and does not define, with its line.
pub fn first_call(source: &str, functions: &[&str]) -> Option<(String, usize)> {
    let tokens = of(source);
    let words = words(&tokens);
    let is_call = |&at: &usize| {
        functions.contains(&words[at])
            && matches!(words.get(at + 1), Some(&("(" | "volatile" | "__volatile__")))
            && ![".", "->"].contains(&words[at - 1])
            && definition(&words, words[at]).is_none()
    };
    (1..words.len()).find(is_call).map(|at| (words[at].to_owned(), tokens[at].line))
}

/// The same for two texts that differ only in comments and spacing.
pub fn without_layout(source: &str) -> String {
    words(&of(source)).join(" ")
}

pub fn has_main(tokens: &[Token]) -> bool {
    definition(&words(tokens), "main").is_some()
}

/// The source with nothing in its `main`, and every line where it was.
pub fn with_empty_main(source: &str) -> Option<String> {
    let tokens = of(source);
    let main = &tokens[definition(&words(&tokens), "main")?];
    let body = main.iter().find(|it| it.text == "{")?.line..=main.last()?.line;
    let line = |(text, at): (&str, usize)| match text.split_once('{') {
        Some((head, _)) if at == *body.start() => format!("{head}{{}}\n"),
        _ if body.contains(&at) => "\n".to_owned(),
        _ => format!("{text}\n"),
    };
    Some(source.lines().zip(1..).map(line).collect())
}

/// A student's own `main` is never run.
pub fn without_main(mut tokens: Vec<Token>) -> Vec<Token> {
    if let Some(main) = definition(&words(&tokens), "main") {
        tokens.drain(main);
    }
    tokens
}

pub fn roles(tokens: &[Token]) -> Vec<Role> {
    let words = words(tokens);
    let exports = |name: &str| words.windows(2).any(|pair| pair == [name, "("]);
    let is_made = |(_, function, export): &(Role, &str, &str)| {
        definition(&words, function).is_some() || exports(export)
    };
    MAKERS.into_iter().filter(is_made).map(|(role, ..)| role).collect()
}

/// The name of each file that C source includes in quotes, without its folders.
pub fn included_files(source: &str) -> Vec<String> {
    let tokens = of(source);
    let quoted = includes(&tokens).filter(|it| it.text.starts_with('"'));
    quoted.map(|it| super::project::name_of(it.text.trim_matches('"')).to_owned()).collect()
}

/// The token after each `#include`.
pub fn includes(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let is_include = |near: &&[Token]| {
        near[0].text == "#"
            && ["include", "include_next", "import", "embed"].contains(&&*near[1].text)
    };
    tokens.windows(3).filter(is_include).map(|near| &near[2])
}

#[test]
fn comments_strings_and_declarations_make_no_role() {
    let roles_in = |code: &str| roles(&of(code));
    assert_eq!(
        roles_in(
            "// EXPORT_ARMY(A)\n/* bot_new() {} */ q *queue_new(void); \"map_new(){}\\\"\" R\"x(EXPORT_BOT()\")x\""
        ),
        []
    );
    assert_eq!(roles_in("int n = 1'000; char c = '\"'; m *map_new(void)\n{"), [Role::Board]);
    for broken in ["/*", "\"\\", "R\"", "#include <", "'é", "main(", "main()"] {
        assert!(without_main(of(broken)).len() <= 3);
    }
}
