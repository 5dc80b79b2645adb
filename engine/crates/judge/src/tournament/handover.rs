//! A store passes from one run or merge to the next, and the user hears what stops counting.

use super::store::{EntrantId, Entry, Store, Terms};
use crate::stderr;
use crate::text::{counted, printable, shorten};

/// Gives the store these terms and this field, and returns the entries' ids.
pub fn hand_over(
    store: &mut Store,
    terms: &Terms,
    entries: &[Entry],
) -> anyhow::Result<Vec<EntrantId>> {
    if let Some(last) = store.terms_if_begun()?
        && last.games_per_pairing > terms.games_per_pairing
    {
        stderr::warning(format_args!(
            "the last run here had --games {}; its later games are kept, but do not count now",
            last.games_per_pairing
        ));
    }
    warn_of_absent(store, entries)?;
    let spoiled = store.set_terms(terms)?;
    if spoiled > 0 {
        stderr::note(format_args!(
            "Replacing {} of games that the shorter timeout or the old board spoiled.",
            counted(spoiled, "block")
        ));
    }
    store.set_field(entries)
}

/// Forgetting `--entrants` would otherwise replace a class's gradebook without a word.
fn warn_of_absent(store: &Store, entries: &[Entry]) -> anyhow::Result<()> {
    let mut absent: Vec<String> = store.field()?.into_iter().map(|(_, last)| last.name).collect();
    absent.retain(|name| entries.iter().all(|entry| entry.name != *name));
    if !absent.is_empty() {
        stderr::warning(format_args!(
            "the standings now leave out {} of the last run here: {}\n  \
             help: their games are kept, and count again when they are entered again",
            counted(absent.len(), "entrant"),
            printable(&shorten(&absent.join(", "), 200))
        ));
    }
    Ok(())
}
