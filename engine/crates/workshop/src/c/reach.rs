//! Which of a plugin's C or C++ is surely built and used. The rest may be only the author's tests.

use super::tokens::{is_in_a_word, words};
use crate::rust::tokens::{Token, group_length};
use std::collections::HashSet;
use std::ops::Range;

/// The starts of the words that the glue calls, or that wrap any number of declarations.
const ROOTS: [&str; 6] = ["queue_", "map_", "bot_", "EXPORT_", "namespace", "extern"];

/// For each token of each file.
pub fn is_surely_used(files: &[&[Token]]) -> Vec<Vec<bool>> {
    let files: Vec<Vec<&str>> = files.iter().map(|file| words(file)).collect();
    let mut is_used: Vec<_> = files.iter().map(|file| vec![false; file.len()]).collect();
    let each = files.iter().enumerate();
    let mut unused = Vec::from_iter(each.flat_map(|(at, file)| {
        declarations(file).into_iter().map(move |(range, names)| (at, range, names))
    }));
    let (mut mentioned, mut has_grown) = (HashSet::<&str>::new(), true);
    while std::mem::take(&mut has_grown) {
        unused.retain(|(at, range, names)| {
            let is_wanted = |name: &&str| {
                mentioned.contains(name) || ROOTS.iter().any(|root| name.starts_with(root))
            };
            if !names.iter().any(is_wanted) {
                return true;
            }
            mentioned.extend(&files[*at][range.clone()]);
            is_used[*at][range.clone()].fill(true);
            has_grown = true;
            false
        });
    }
    for (file, is_used) in files.iter().zip(&mut is_used) {
        is_used.iter_mut().zip(is_conditional(file)).for_each(|(it, is_so)| *it &= !is_so);
    }
    is_used
}

/// Each at the top level, with the words in it that are outside all brackets and may be its name.
fn declarations<'a>(words: &[&'a str]) -> Vec<(Range<usize>, Vec<&'a str>)> {
    let (mut all, mut names, mut start, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while let Some(&word) = words.get(at) {
        let is_named = matches!(words.get(at + 1), Some(&("(" | "{" | "[" | ";" | "=" | ":")));
        let is_a_macro = at > 0 && words[at - 1] == "define";
        if word.starts_with(is_in_a_word) && (is_named || is_a_macro || ROOTS.contains(&word)) {
            names.push(word);
        }
        at += if ["(", "{", "["].contains(&word) { group_length(&words[at..]) } else { 1 };
        // A structure's name may follow its body.
        let goes_on = words.get(at + 1) == Some(&";");
        if word == ";" || (word == "{" && !goes_on) || at >= words.len() {
            all.push((start..at, std::mem::take(&mut names)));
            start = at;
        }
    }
    all
}

/// Whether each word is under an `#if` or an `#ifdef`. An `#ifndef` is most often a header's guard.
fn is_conditional(words: &[&str]) -> impl Iterator<Item = bool> {
    let mut open = Vec::new();
    (0..words.len()).map(move |at| {
        match words[at..] {
            ["#", kind @ ("if" | "ifdef" | "ifndef"), ..] => open.push(kind != "ifndef"),
            ["#", "else" | "elif", ..] => open.last_mut().into_iter().for_each(|it| *it = true),
            ["#", "endif", ..] => drop(open.pop()),
            _ => {}
        }
        open.contains(&true)
    })
}
