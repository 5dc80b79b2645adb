//! What one run of `engine grade` must remember for the next, in `--out`.

use course::{Unpacked, Unreadable, Uploaded};
use marking::Adjustment;
use notice::problem::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub const FILE: &str = ".memory.json";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    format: u32,
    /// The first that was used here, whether it was given or drawn.
    pub seed: Option<u64>,
    pub uploaded: Uploaded,
    /// The hash of each hand-in at the last run, by id.
    hand_ins: BTreeMap<String, String>,
    /// By id, each adjustment and the hash of the hand-in that it was made for.
    adjusted: BTreeMap<String, [String; 2]>,
}

/// The hash by which a hand-in is remembered.
pub fn fingerprint(hand_in: &Result<Unpacked, Unreadable>) -> String {
    workshop::hash_of_files(hand_in.iter().flat_map(|it| &it.files))
}

impl Memory {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let known = super::read_own(path, |memory: &Self| memory.format == FORMAT)?;
        Ok(Self { format: FORMAT, ..known })
    }

    /// The hash of their hand-in at the last run, if they had one.
    pub fn hand_in_of(&self, id: &str) -> Option<&str> {
        self.hand_ins.get(id).map(String::as_str).filter(|hash| !hash.is_empty())
    }

    /// Notes a hand-in, and says whether it is another than the one that was adjusted.
    pub fn has_changed(
        &mut self,
        id: &str,
        hand_in: &str,
        adjustment: Option<&Adjustment>,
    ) -> bool {
        // A new row was written while looking at the last run's marks.
        let seen = self.hand_ins.insert(id.to_owned(), hand_in.to_owned());
        let earlier = self.adjusted.remove(id);
        let Some(row) = adjustment.map(Adjustment::fingerprint) else { return false };
        let made_for = earlier.filter(|[known, _]| *known == row).map(|[_, hash]| hash);
        let made_for = made_for.or(seen).unwrap_or_else(|| hand_in.to_owned());
        let has_changed = made_for != hand_in;
        self.adjusted.insert(id.to_owned(), [row, made_for]);
        has_changed
    }
}
