//! What Canvas and Moodle say in the name of each file or folder of a download.

use super::{Owner, System};

#[derive(Debug, PartialEq)]
pub struct Named {
    pub owner: Owner,
    pub late: bool,
    /// Canvas's id of the file, which grows with time.
    pub order: u64,
    /// What the student called it. Moodle's folders have no such name.
    pub file: String,
    /// Text or a link, typed into the system's page.
    pub is_typed: bool,
}

pub fn read(entry: &str) -> Option<Named> {
    moodle(entry).or_else(|| canvas(entry))
}

pub fn plain(entry: &str, is_folder: bool) -> Named {
    let owner = Owner { id: entry.to_owned(), name: entry.to_owned(), system: System::Plain };
    let file = if is_folder { "" } else { entry }.to_owned();
    Named { owner, late: false, order: 0, file, is_typed: false }
}

/// With no leading zero, which a date may have and an id never does.
fn id(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with(['0', '+']))
}

/// `Full Name_ID_assignsubmission_KIND`, and in older layouts `_` and perhaps a file's name.
fn moodle(entry: &str) -> Option<Named> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let (name, participant) = student.rsplit_once('_').filter(|(_, word)| id(word).is_some())?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    let owner = Owner { id: participant.to_owned(), name: name.to_owned(), system: System::Moodle };
    Some(Named { owner, late: false, order: 0, file: file.to_owned(), is_typed: kind != "file" })
}

/// `NAME_[LATE_]USER_` or `[LATE_]anon_ID_`, and then `FILE_name`, `text.html` or `link.html`.
fn canvas(entry: &str) -> Option<Named> {
    let words: Vec<&str> = entry.split('_').collect();
    let with_user_at = |at: usize, name: &str, late: bool| {
        let (order, file, is_typed) = match &words[at + 1..] {
            [page @ ("text.html" | "link.html")] => (0, (*page).to_owned(), true),
            [number, file @ ..] if !file.is_empty() => (id(number)?, file.join("_"), false),
            _ => return None,
        };
        let owner =
            Owner { id: words[at].to_owned(), name: name.to_owned(), system: System::Canvas };
        Some(Named { owner, late, order, file, is_typed })
    };
    let anonymous = match words[..] {
        ["LATE", "anon", _, ..] => with_user_at(2, "anon", true),
        ["anon", user, ..] if user != "LATE" => with_user_at(1, "anon", false),
        _ => None,
    };
    anonymous.or_else(|| {
        // A name may have `_` and digits in it, so `LATE` is the surer sign of where it ends.
        let after_late = words.iter().position(|word| *word == "LATE").map(|at| at + 1);
        after_late.into_iter().chain(1..words.len()).find_map(|at| {
            id(words.get(at)?)?;
            let late = Some(at) == after_late;
            let name = words[..at - usize::from(late)].join("_");
            let is_canvas = |it: char| !it.is_ascii() || matches!(it, 'a'..='z' | '0'..='9' | '_');
            let has_ids =
                || words[..at].windows(2).skip(1).any(|it| it.iter().all(|it| id(it).is_some()));
            (name.chars().all(is_canvas) && !has_ids()).then(|| with_user_at(at, &name, late))?
        })
    })
}

/// `lib-2.rs` and `lib (2).rs` are copy 2 of `lib.rs`, which is its own copy 0.
pub fn copy_of(file: &str) -> (String, u32) {
    let numbered = || {
        let (stem, extension) = file.rsplit_once('.')?;
        let (stem, number) = match stem.strip_suffix(')') {
            Some(open) => open.rsplit_once('(')?,
            None => stem.rsplit_once('-')?,
        };
        let (stem, number) = (stem.trim_end(), number.parse().ok()?);
        (!stem.is_empty()).then(|| (format!("{stem}.{extension}"), number))
    };
    numbered().unwrap_or_else(|| (file.to_owned(), 0))
}

pub fn has_extension(file: &str, extension: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

pub fn is_copy_of(file: &str, original: &str) -> bool {
    copy_of(file).0.eq_ignore_ascii_case(original)
}
