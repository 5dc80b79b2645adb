//! The workspace files that `build.rs` put into the executable.

/// Each file's path from the workspace's root, and its text.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The files whose paths start with `prefix`, each with the rest of its path.
pub fn under(prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter_map(move |&(path, text)| Some((path.strip_prefix(prefix)?, text)))
}

pub fn file(path: &str) -> &'static str {
    FILES.iter().find(|file| file.0 == path).expect("build.rs embeds it").1
}

/// The armies and boards that every lab starts with.
pub fn stock_names() -> impl Iterator<Item = &'static str> {
    let files = under("armies/").chain(under("boards/"));
    files.filter_map(|(path, _)| path.strip_suffix("/Cargo.toml")?.rsplit('/').next())
}
