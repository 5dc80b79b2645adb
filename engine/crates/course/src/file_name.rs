//! What files are called.

use sha2::{Digest, Sha256};

/// File systems allow 255, and a name may yet gain an ending.
const MOST_BYTES: usize = 200;

/// One name that every system takes for an ordinary file, and that stays different from every other.
pub fn file_name(text: &str) -> String {
    let stem = text.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&&*stem)
        || (stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric)));
    let spell = |(at, letter): (usize, char)| {
        let is_unsafe = letter.is_control()
            || r#"/\:*?"<>|%"#.contains(letter)
            || (at + 1 == text.len() && ". ".contains(letter))
            || (at == 0 && is_device && cfg!(windows));
        if is_unsafe { format!("%{:02X}", u32::from(letter)) } else { letter.to_string() }
    };
    let name: String = text.char_indices().map(spell).collect();
    if (1..=MOST_BYTES).contains(&name.len()) {
        return name;
    }
    // The end has the ids and the extension, so it is the middle that goes.
    let hash: String = Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    let end = name.ceil_char_boundary(name.len().saturating_sub(MOST_BYTES / 2));
    format!("{}~{hash}~{}", &name[..name.floor_char_boundary(MOST_BYTES / 3)], &name[end..])
}

/// `lib-2.rs` and `lib (2).rs` are copy 2 of `lib.rs`, which is its own copy 0. After 7, Canvas adds a UUID.
pub fn copy_of(file: &str) -> (String, u32) {
    const UUID: usize = 36;
    let numbered = || {
        let (stem, extension) = file.rsplit_once('.')?;
        let is_uuid = |end: &str| end.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
        let with_uuid = stem.split_at_checked(stem.len().saturating_sub(UUID + 1));
        let (stem, number) =
            match (with_uuid.filter(|(_, end)| is_uuid(end)), stem.strip_suffix(')')) {
                (Some((stem, _)), _) => (stem, "8"),
                (_, Some(open)) => open.rsplit_once('(')?,
                _ => stem.rsplit_once('-')?,
            };
        let (stem, number) = (stem.trim_end(), number.parse().ok()?);
        (!stem.is_empty()).then(|| (format!("{stem}.{extension}"), number))
    };
    numbered().unwrap_or_else(|| (file.to_owned(), 0))
}

/// A path in a hand-in, as its folder and its name. The folder is empty, or ends in a slash.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

pub fn has_extension(file: &str, extensions: &[&str]) -> bool {
    let own = file.rsplit_once('.').map_or("", |(_, own)| own);
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Less its extension, and the `.tar` before that.
pub fn stem(file: &str) -> &str {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let is_tar =
        |(_, end): &(&str, &str)| copy_of(&format!("{end}.gz")).0.eq_ignore_ascii_case("tar.gz");
    let stem = stem.rsplit_once('.').filter(is_tar).map_or(stem, |(stem, _)| stem);
    if stem.is_empty() { file } else { stem }
}
