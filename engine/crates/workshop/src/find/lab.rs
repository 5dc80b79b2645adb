//! Which plugins of a whole lab, as `engine init` makes it, its owner meant to hand in.

use super::found::folder_name;
use crate::{Found, embedded};
use games::game::Role;
use notice::text;
use std::fs;
use std::path::Path;

const SHELVES: [&str; 4] = ["armies", "boards", "effects", "rules"];

/// Leaves the owner's own of the plugins under `folder`. It changes nothing unless that is a lab.
pub fn keep_own(found: &mut Vec<Found>, folder: &Path, role: Option<Role>) {
    let is_in = |found: &Found, shelf: &str| found.path.parent() == Some(&folder.join(shelf));
    let stock_source = |found: &Found| {
        let shelf = SHELVES.into_iter().find(|shelf| is_in(found, shelf))?;
        let source = format!("{shelf}/{}/src/", folder_name(&found.path));
        Some(embedded::under(&source).collect::<Vec<_>>()).filter(|files| !files.is_empty())
    };
    found.retain(|found| !stock_source(found).is_some_and(|files| is_unchanged(found, &files)));
    if let Some(role) = role {
        let own_shelf = match role {
            Role::Army | Role::Bot => "armies",
            Role::Board => "boards",
            Role::Effects => "effects",
            Role::Rule => "rules",
        };
        prefer(found, |found| {
            !SHELVES.iter().any(|&shelf| shelf != own_shelf && is_in(found, shelf))
        });
    }
    // A stock plugin may differ from ours only because another release made the lab.
    prefer(found, |found| stock_source(found).is_none());
}

fn is_unchanged(found: &Found, stock_files: &[(&str, &str)]) -> bool {
    stock_files.iter().all(|(file, stock)| {
        let theirs = fs::read(found.path.join("src").join(file));
        theirs.is_ok_and(|bytes| text::decode(&bytes) == text::decode(stock.as_bytes()))
    })
}

fn prefer(found: &mut Vec<Found>, is_preferred: impl Fn(&Found) -> bool) {
    if found.iter().any(&is_preferred) {
        found.retain(is_preferred);
    }
}
