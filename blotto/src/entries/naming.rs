//! What a heading says of who an entrant is.
//!
//! A heading counts only if every word of it is known. A form asks for much else in the same words,
//! as in `Your TA's name`, and no list could have every way to say that a name is private.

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
    "alias apodo bijnaam handle nick nickname pseudo pseudonym pseudonyme spitzname";
/// These make an alias of a name.
const PUBLIC: &str = "appear display displayed leaderboard public publicly publish published \
    results scoreboard screen show shown standings";
const FIRST: &str = "first firstname forename given prénom prenom voornaam vorname förnamn fornavn";
const LAST: &str =
    "achternaam apellido apellidos cognome efternamn famille family last lastname nachname surname";
const NAMES: &str = "fullname naam name names namn navn nom nombre nome";
const PEOPLE: &str = "competitor contestant entrant participant player spieler student who";
const TEAMS: &str = "army bot entry group team";
const IDS: &str = "address adresse email id login mail no number user username";
const FILLERS: &str = "a an and as be by choose de e enter for full here how i in is it like my of on \
    optional or pick please preferred real required s should that the this to type us use want we \
    what which will would you your \
    complet completo dein ditt ihr je jouw seu su ton tu uw vollständiger votre";
/// After an alias, a remark is taken to be harmless unless it has one of these.
const WARNINGS: &str = "confidential private secret";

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

fn are_known(words: &[String]) -> bool {
    let lists = [ALIASES, PUBLIC, FIRST, LAST, NAMES, PEOPLE, TEAMS, IDS, FILLERS];
    words.iter().all(|word| lists.iter().any(|list| is_in(list, word)))
}

/// The words of the question, and of any remark after it.
fn parts(heading: &str) -> [Vec<String>; 2] {
    let (question, remark) =
        heading.split_once(['(', '[', ',', '?', '\n']).unwrap_or((heading, ""));
    [question, remark].map(words)
}

impl Naming {
    pub fn of(heading: &str) -> Option<Self> {
        let [question, _] = parts(heading);
        let has = |list| question.iter().any(|word| is_in(list, word));
        Some(match () {
            () if !are_known(&question) => return None,
            () if has(ALIASES) => Self::Alias,
            () if has(IDS) => Self::Id,
            () if has(PUBLIC) && has(NAMES) => Self::Alias,
            () if has(FIRST) && !has(LAST) => Self::First,
            () if has(LAST) && !has(FIRST) => Self::Last,
            () if has(NAMES) && !has(TEAMS) => Self::Name,
            () if has(PEOPLE) || has(TEAMS) => Self::Role,
            () => return None,
        })
    }

    /// Unless it is an id, or has a remark that may forbid publishing it.
    pub fn in_public(heading: &str) -> Option<Self> {
        let [_, remark] = parts(heading);
        let has = |list| remark.iter().any(|word| is_in(list, word));
        let is_plain = are_known(&remark) && !has(IDS);
        Self::of(heading).filter(|naming| match naming {
            // "Nickname (not your real name)" is no warning.
            Self::Alias => !(has(WARNINGS) || (has(PUBLIC) && has("never not t"))),
            Self::Id => false,
            _ => is_plain,
        })
    }
}

/// The columns of a first name and a last. Beside either, `Name` is the other.
pub fn first_and_last(column_of: impl Fn(Naming) -> Option<usize>) -> Option<Vec<usize>> {
    use Naming::{First, Last, Name};
    let mut pairs = [[First, Last], [First, Name], [Name, Last]].into_iter();
    pairs.find_map(|pair| pair.into_iter().map(&column_of).collect())
}

#[test]
fn only_a_heading_that_plainly_asks_for_a_name_is_published() {
    use Naming::*;
    for (naming, headings) in [
        (Some(Alias), "Public name|Name to publish|Spitzname|Nickname (not your real name)"),
        (Some(Alias), "What name should we show in the results?|Choose a nickname!|Display_name"),
        (Some(Name), "What is your *name*?|Tu nombre|Your name (first and last)|Player's name"),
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
