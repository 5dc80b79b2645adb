//! How much one hand-in may hold, and why one is refused.

use crate::Unusable;
use notice::text::{grouped, printable, shorten};
use std::fmt::Display;

pub const MOST_BYTES: u64 = 64 << 20;
pub const MOST_FILES: usize = 10_000;
pub const MOST_FOLDERS_DEEP: usize = 32;
pub const MOST_PATH_BYTES: usize = 512;
pub const MOST_NAME_BYTES: usize = 255;
/// Of all its zips together. It is generous, because they often have a `target/` in them.
pub const MOST_ZIPPED_BYTES: u64 = 512 << 20;
pub const MOST_ZIPS: usize = 16;
pub const MOST_ZIPS_DEEP: usize = 3;
/// Of its zips' lists of files, which are held in memory.
pub const MOST_LISTING_BYTES: u64 = 16 << 20;

pub const WHAT_TO_HAND_IN: &str = "hand in a zip of the crate's folder, or its lib.rs";

fn over(what: String) -> Unusable {
    Unusable::new(format!("is refused: it has {what}"), "hand in only Cargo.toml and src/")
}

pub fn too_large() -> Unusable {
    over(format!("more than {} MiB of files, not counting target/", MOST_BYTES >> 20))
}

pub fn too_many_files() -> Unusable {
    over(format!("more than {} files, not counting target/", grouped(MOST_FILES)))
}

pub fn too_deep() -> Unusable {
    over(format!("folders more than {MOST_FOLDERS_DEEP} deep"))
}

pub fn too_long() -> Unusable {
    over(format!(
        "a path of more than {MOST_PATH_BYTES} bytes, or a name of more than {MOST_NAME_BYTES}"
    ))
}

pub fn too_much_zipped() -> Unusable {
    over(format!(
        "more than {MOST_ZIPS} zips, or more than {} MiB of them",
        MOST_ZIPPED_BYTES >> 20
    ))
}

pub fn zipped_too_deep() -> Unusable {
    over(format!("zips within zips more than {MOST_ZIPS_DEEP} deep"))
}

pub fn too_long_a_listing() -> Unusable {
    let most = MOST_LISTING_BYTES >> 20;
    over(format!("a zip that is cut short, or whose list of files is over {most} MiB"))
}

pub fn unreadable(file: &str, cause: impl Display) -> Unusable {
    let reason = format!("cannot be unpacked: {}: {cause}", shorten(file, 100));
    Unusable::new(
        printable(&reason),
        "zip the crate's folder again, in the usual way and with no password",
    )
}

pub fn only_typed() -> Unusable {
    Unusable::new("has only typed text or a link, and no file", WHAT_TO_HAND_IN)
}
