//! One pass over a store's games, with only one block of seeds in memory at a time.

use crate::statistics::score::Record;
use crate::store::Played;
use crate::store::{EntrantId, Store, Terms};
use std::collections::HashMap;

/// Visits each game among `ids`, and then for each seed what every side got from it. A side is
/// an index into `ids`, and past their end into the format's own opponents.
pub fn scan(
    store: &Store,
    terms: &Terms,
    ids: &[EntrantId],
    mut each_game: impl FnMut([usize; 2], u64, &Played),
    mut each_seed: impl FnMut(&[Record]),
) -> anyhow::Result<()> {
    let ids = terms.format.sides(ids);
    let index_of: HashMap<EntrantId, usize> = ids.iter().copied().zip(0..).collect();
    let (mut seeds, mut start) = (Vec::<Vec<Record>>::new(), 0);
    store.for_each_block(|block| {
        let [Some(&first), Some(&second)] = block.pairing.map(|id| index_of.get(&id)) else {
            return Ok(());
        };
        if block.start != std::mem::replace(&mut start, block.start) {
            seeds.drain(..).for_each(|seed| each_seed(&seed));
        }
        let seats = terms.format.seats();
        for (offset, (game, played)) in
            (start..terms.games_per_pairing).zip(&block.games).enumerate()
        {
            if seeds.len() <= offset / seats {
                seeds.push(vec![Record::default(); ids.len()]);
            }
            seeds[offset / seats][first].add(played.verdict(0));
            seeds[offset / seats][second].add(played.verdict(1));
            each_game([first, second], game, played);
        }
        Ok(())
    })?;
    seeds.iter().for_each(|seed| each_seed(seed));
    Ok(())
}
