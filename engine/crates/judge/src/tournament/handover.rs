//! A store passes from one run or merge to the next, and the user hears what stops counting.

use crate::store::{EntrantId, Entry, Store, Terms};
use notice::Notices;
use notice::text::{counted, printable, shorten};

/// Gives the store these terms and this field, and returns the entries' ids.
pub fn hand_over(
    store: &mut Store,
    terms: &Terms,
    entries: &[Entry],
    notices: Notices,
) -> anyhow::Result<Vec<EntrantId>> {
    if let Some(last) = store.terms_if_begun()?
        && last.games_per_pairing > terms.games_per_pairing
    {
        notices.warning(format_args!(
            "the last run here had --games {}; its later games are kept, but do not count now",
            last.games_per_pairing
        ));
    }
    warn_of_absent(store, entries, notices)?;
    let spoiled = store.set_terms(terms)?;
    if spoiled > 0 {
        notices.note(format_args!(
            "Replacing {} of games that the shorter timeout or the old board spoiled.",
            counted(spoiled, "block")
        ));
    }
    store.set_field(entries)
}

/// Forgetting `--entrants` would otherwise replace a class's gradebook without a word.
fn warn_of_absent(store: &Store, entries: &[Entry], notices: Notices) -> anyhow::Result<()> {
    let mut absent: Vec<String> = store.field()?.into_iter().map(|(_, last)| last.name).collect();
    absent.retain(|name| entries.iter().all(|entry| entry.name != *name));
    if !absent.is_empty() {
        notices.warning(format_args!(
            "the standings now leave out {} of the last run here: {}\n  \
             help: their games are kept, and count again when they are entered again",
            counted(absent.len(), "entrant"),
            printable(&shorten(&absent.join(", "), 200))
        ));
    }
    Ok(())
}
