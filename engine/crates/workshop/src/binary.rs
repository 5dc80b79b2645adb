//! Reads a library file as data, and refuses one that this system could not load.

use crate::Library;
use crate::{Blame, Unusable};
use games::game::LibraryKind;
use object::{Architecture, BinaryFormat, FileKind, Object, ObjectSegment};
use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::{fs, io};

const LARGEST_BYTES: u64 = 256 << 20;
const LARGEST_MODULE_BYTES: u64 = 4 << 20;
const REBUILD: &str =
    "build it again on this system with `cargo build --release`, or use the crate's folder";

pub fn read(path: &Path) -> Result<Vec<u8>, Unusable> {
    let unreadable = |error: io::Error| {
        Unusable::new(format!("cannot be read: {error}"), "check the file's permissions")
            .blame(Blame::Machine)
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > LARGEST_BYTES {
        return Err(Unusable::new(
            format!("is not an ordinary file of at most {} MiB", LARGEST_BYTES >> 20),
            REBUILD,
        )
        .blame(Blame::Unclear));
    }
    fs::read(path).map_err(unreadable)
}

pub fn wrong_kind(kind: LibraryKind) -> Unusable {
    match kind {
        LibraryKind::Module => Unusable::new(
            "is a WebAssembly module, and this game is not sealed",
            "add --sealed, or use the crate's folder",
        ),
        _ => Unusable::new(
            "is a native library, and a sealed game needs a crate or a .wasm module",
            "use the crate's folder, or trust the library with --native",
        ),
    }
    .blame(Blame::Sealing)
}

pub fn check_module_size(module: &Library) -> Result<(), Unusable> {
    if module.copy.metadata().is_ok_and(|file| file.len() > LARGEST_MODULE_BYTES) {
        let reason = format!("is a module of more than {} MiB", LARGEST_MODULE_BYTES >> 20);
        return Err(Unusable::new(
            reason,
            "build it with --release, and leave out any large tables",
        )
        .blame(Blame::Sealing));
    }
    Ok(())
}

pub fn check(bytes: &[u8]) -> Result<(), Unusable> {
    flaw(bytes).map_or(Ok(()), |flaw| Err(Unusable::new(flaw, REBUILD).blame(Blame::Unclear)))
}

fn flaw(bytes: &[u8]) -> Option<String> {
    let cut_short = Some("is cut short or damaged".to_owned());
    let file = match (FileKind::parse(bytes), object::File::parse(bytes)) {
        (_, Ok(file)) => file,
        (Ok(FileKind::MachOFat32 | FileKind::MachOFat64), _) => {
            return (OS != "macos").then(|| wrong_system("macOS"));
        }
        _ if bytes.is_empty() => return Some("is an empty file".into()),
        (Err(_), _) if !bytes.starts_with(b"\x7fELF") && !bytes.starts_with(b"MZ") => {
            return Some("is not a library".into());
        }
        _ => return cut_short,
    };
    let (system, is_native) = match file.format() {
        BinaryFormat::MachO => ("macOS", OS == "macos"),
        BinaryFormat::Pe => ("Windows", OS == "windows"),
        _ => ("Linux", OS != "macos" && OS != "windows"),
    };
    if !is_native {
        return Some(wrong_system(system));
    }
    let processor = match file.architecture() {
        Architecture::I386 => "x86".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    };
    if !processor.starts_with(ARCH) || file.is_64() != cfg!(target_pointer_width = "64") {
        return Some(format!("was built for {processor} processors, and this one is {ARCH}"));
    }
    // Loading a cut library kills the process, with no word of why.
    let is_cut = |(offset, size): (u64, u64)| offset.saturating_add(size) > bytes.len() as u64;
    cut_short.filter(|_| file.segments().any(|segment| is_cut(segment.file_range())))
}

fn wrong_system(built_for: &str) -> String {
    let here = match OS {
        "macos" => "macOS",
        "windows" => "Windows",
        "linux" => "Linux",
        other => other,
    };
    format!("was built for {built_for}, and this is {here}")
}
