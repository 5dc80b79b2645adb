//! What a heading says of who an entrant is.
//!
//! A real name's heading counts only if every word of it is known. A form asks for much else in the same words,
//! as in `Your TA's name`, and no list could have every way to say that a name is private.

use super::sheet::Row;

/// From the most surely meant for publishing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    Alias,
    First,
    Last,
    Name,
    /// Such as `Player` or `Team`.
    Role,
    /// An address, a login or a number.
    Id,
}

const ALIASES: &str =
    "alias apodo bijnaam codename gamertag nickname pseudo pseudonym pseudonyme spitzname";
/// These make an alias of a name.
const PUBLIC: &str = "appear display displayed leaderboard public publicly publish published \
    results scoreboard screen see show shown standings";
const FIRST: &str = "first firstname forename given prénom prenom voornaam vorname förnamn fornavn";
const LAST: &str =
    "achternaam apellido apellidos cognome efternamn famille family last lastname nachname surname";
const NAMES: &str = "fullname naam name names namn navn nom nombre nome";
const PEOPLE: &str =
    "competitor contestant entrant participant player pupil respondent spieler student who";
const TEAMS: &str = "army bot entry strategy team";
const IDS: &str = "address adresse email id login mail number user username";
const ANDS: &str = "and et und y";
const FILLERS: &str = "a an as be below by choose d de e enter for full give handle here how i in \
    if initial initials is it like my nick of on optional or pick please prefer preferred provide \
    real required s should state tell that the this to type us use want we what which will would \
    write you your \
    complet completo dein ditt ihr je jouw seu su ton tu uw vollständiger votre";
/// A question that starts with one is answered by something else than a name.
const ASKING: &str = "are can could did do does have is may should was why will would";
/// Beside an alias, one of these forbids publishing it, unless it is said of another name.
const WARNINGS: &str = "confidential contact hidden internal never not only private secret staff t";

fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(text.chars()).zip(text.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let spaced = spaced.replace("who are you", "who");
    spaced
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(list, word))
}

fn are_known(words: &[String]) -> bool {
    let lists = [ALIASES, PUBLIC, FIRST, LAST, NAMES, PEOPLE, TEAMS, IDS, ANDS, FILLERS];
    let is_a_number = |word: &str| word.trim_start_matches('q').parse::<u8>().is_ok();
    words.iter().all(|word| is_a_number(word) || lists.iter().any(|list| is_in(list, word)))
}

/// The words of the question, and of any remark after it but an example.
fn parts(heading: &str) -> [Vec<String>; 2] {
    let (question, remark) =
        heading.split_once(['(', '[', ',', '?', '\n']).unwrap_or((heading, ""));
    let is_an_example = remark.trim_start().starts_with("e.g.") && !has(&words(remark), WARNINGS);
    [question, if is_an_example { "" } else { remark }].map(words)
}

impl Naming {
    pub fn of(heading: &str) -> Option<Self> {
        let [question, _] = parts(heading);
        let has = |list| has(&question, list);
        Some(match () {
            () if is_in(ASKING, question.first()?) => return None,
            () if has(IDS) => return are_known(&question).then_some(Self::Id),
            // Whatever its other words, a form that asks for one must not have its real names shown.
            () if has(ALIASES) || (has(NAMES) && has(PUBLIC)) => Self::Alias,
            () if !are_known(&question) => return None,
            () if has("handle nick") => Self::Alias,
            () if has(TEAMS) => Self::Role,
            () if has(ANDS) && (has(NAMES) || has(FIRST)) => Self::Name,
            () if has(FIRST) => Self::First,
            () if has(LAST) => Self::Last,
            () if has(NAMES) => Self::Name,
            () if has(PEOPLE) => Self::Role,
            () => return None,
        })
    }

    /// Unless it is an id, or has a remark that may forbid publishing it.
    pub fn in_public(heading: &str) -> Option<Self> {
        let [question, remark] = parts(heading);
        let is_warned = |words| has(words, WARNINGS) && !has(words, "real full email");
        Self::of(heading).filter(|naming| match naming {
            Self::Alias => !is_warned(&question) && !is_warned(&remark),
            Self::Id => false,
            _ => are_known(&remark) && !has(&remark, IDS),
        })
    }
}

/// Whether what is under it is surely one entrant's own, and not a team's or a teacher's.
pub fn is_personal(heading: &str) -> bool {
    match Naming::of(heading) {
        Some(Naming::Id) => are_known(&words(heading)) && !has(&words(heading), TEAMS),
        Some(Naming::Role) | None => false,
        Some(_) => true,
    }
}

/// Whoever's name it is, and whether or not it is private.
pub fn mentions_a_name(heading: &str) -> bool {
    [ALIASES, NAMES, PEOPLE].iter().any(|list| has(&words(heading), list))
}

/// Whether one name has all the other's words, as `Ann Lee` has `ann`.
pub fn is_either_within(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(words);
    a.iter().all(|word| b.contains(word)) || b.iter().all(|word| a.contains(word))
}

/// The columns of a first name and a last. Beside either, `Name` is the other, unless it has both.
pub fn first_and_last(
    rows: &[Row],
    column_of: impl Fn(Naming) -> Option<usize>,
) -> Option<Vec<usize>> {
    use Naming::{First, Last, Name};
    let pairs = [[First, Last], [First, Name], [Name, Last]].into_iter();
    let mut pairs =
        pairs.filter_map(|[first, last]| Some(vec![column_of(first)?, column_of(last)?]));
    pairs.find(|pair| {
        let repeats = |row: &&Row| is_either_within(row.text(pair[0]), row.text(pair[1]));
        2 * rows.iter().filter(repeats).count() <= rows.len()
    })
}

#[test]
fn only_a_heading_that_plainly_asks_for_a_name_is_published() {
    use Naming::*;
    for (naming, headings) in [
        (Some(Alias), "Public name|Name to publish|Spitzname|Nickname (not your real name)"),
        (Some(Alias), "What name should we show in the results?|Choose a nickname!|Display_name"),
        (Some(Name), "What is your *name*?|Tu nombre|Your name (first and last)|Player's name"),
        (Some(Alias), "Create a nickname|Alias (keeps your real name private)|Handle"),
        (Some(Name), "1. Name|Name (e.g. Jo Doe)|Nom et prénom|Pupil name|Tell us your name"),
        (
            None,
            "Nickname (internal use only)|Email alias|Is this your first entry?|Name not to publish",
        ),
        (Some(First), "FirstName|Prénom|Given name"),
        (Some(Role), "Team name|Who are you?|Student"),
        (None, "Your name (we won’t publish this)|Real name (kept secret)|Name, for staff only"),
        (None, "Nom (ne sera pas publié)|Nickname (won't be shown)|Nombre de usuario|Username"),
        (None, "How did you handle castle 3?|Is this your first time playing?|Are you a student?"),
        (None, "May we display your name?|Your TA's name|School name|Student ID|Name (login)|"),
    ] {
        headings.split('|').for_each(|it| assert_eq!(Naming::in_public(it), naming, "{it}"));
    }
}
