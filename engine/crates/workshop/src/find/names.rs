//! Names for different plugins that would otherwise have the same one.

use crate::Found;
use notice::text::spelled;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// Sorts entrants by name. Those whose names clash get them as their files spell them, with every
/// `_`, `lib` and byte, so a newcomer never takes over a name that is spelled the usual way.
pub fn spell_out_clashes(entrants: &mut [Found]) {
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
    let clashes = entrants.chunk_by_mut(|a, b| a.name == b.name).filter(|group| group.len() > 1);
    for found in clashes.flatten() {
        found.name = spelled(found.path.file_name().unwrap_or_default());
    }
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
}

/// Names plugins that share a name, but not a place, by as much of their paths as parts them.
pub fn tell_apart(plugins: &mut [Found]) {
    let mut namesakes: HashMap<String, Vec<&mut Found>> = HashMap::new();
    for found in plugins {
        namesakes.entry(found.name.clone()).or_default().push(found);
    }
    for group in namesakes.into_values() {
        let places: HashSet<_> = group.iter().map(|found| found.path.canonicalize().ok()).collect();
        if places.len() < 2 {
            continue;
        }
        let longest = group.iter().map(|found| found.path.iter().count()).max().unwrap_or(1);
        let parts_them = |&steps: &usize| {
            let names: HashSet<_> = group.iter().map(|found| end_of(&found.path, steps)).collect();
            names.len() >= places.len()
        };
        let steps = (1..longest).find(parts_them).unwrap_or(longest);
        group.into_iter().for_each(|found| found.name = end_of(&found.path, steps));
    }
}

fn end_of(path: &Path, steps: usize) -> String {
    let end = path.iter().skip(path.iter().count().saturating_sub(steps));
    end.map(spelled).collect::<Vec<_>>().join("/").replace("//", "/")
}
