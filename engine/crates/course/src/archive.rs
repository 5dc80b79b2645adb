//! Zips and tars. A name says that a file is one, and its first bytes say which kind.

use crate::entry::{IsBuilt, Listed, Source, steps_of};
use crate::file_name::has_extension;
use crate::limits::{self, Unreadable};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const READABLE: [&str; 8] = ["zip", "tar", "tgz", "gz", "txz", "xz", "tbz2", "bz2"];
const OTHERS: [&str; 4] = ["7z", "rar", "zst", "dmg"];

#[derive(Clone, Copy)]
pub struct Limits {
    listing_bytes: u64,
    /// A tar has no list, so all of it must be inflated to make one.
    tar_bytes: u64,
}

impl Limits {
    pub const HAND_IN: Self =
        Self { listing_bytes: limits::MOST_LISTING_BYTES, tar_bytes: limits::MOST_PACKED_BYTES };
    pub const CLASS: Self = Self { listing_bytes: u64::MAX, tar_bytes: 32 << 30 };
}

/// Where in an archive a file is.
#[derive(Clone)]
pub enum Packed {
    Zip(Arc<Mutex<ZipArchive<Metered>>>, usize),
    /// At this offset in a temporary file.
    Inflated(Arc<Mutex<File>>, u64),
}

pub fn is_archive(name: &str) -> bool {
    has_extension(name, &READABLE) || has_extension(name, &OTHERS)
}

impl Packed {
    pub fn read(
        &self,
        bytes: u64,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<u64>,
    ) -> io::Result<u64> {
        match self {
            Self::Zip(zip, index) => match zip.lock().expect("no reader panics").by_index(*index) {
                Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                    Err(io::Error::other("it has a password"))
                }
                file => read(&mut file?),
            },
            Self::Inflated(file, offset) => {
                let mut file = file.lock().expect("no reader panics");
                file.seek(SeekFrom::Start(*offset))?;
                read(&mut (&mut *file).take(bytes))
            }
        }
    }
}

pub fn list(
    archive: &Listed,
    limits: Limits,
    is_built: IsBuilt,
) -> Result<Vec<Listed>, Unreadable> {
    let name = archive.path();
    let mut file = match &archive.source {
        _ if has_extension(&name, &OTHERS) => {
            return Err(Unreadable::damaged(&name, "the engine reads only zip and tar archives"));
        }
        Source::Disk(path) => File::open(path).map_err(Unreadable::on_disk)?,
        _ => {
            let mut copy = tempfile::tempfile().map_err(Unreadable::on_disk)?;
            archive.copy_to(&mut copy).map(|()| copy)?
        }
    };
    let mut start = Vec::new();
    let peeked = file.rewind().and_then(|()| (&file).take(262).read_to_end(&mut start));
    peeked.and_then(|_| file.rewind()).map_err(Unreadable::on_disk)?;
    let file = BufReader::new(file);
    let tar: Box<dyn Read> = match &start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Box::new(lzma_rust2::XzReader::new(file, true)),
        [b'B', b'Z', b'h', ..] => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
        start if start.ends_with(b"ustar") || has_extension(&name, &["tar"]) => Box::new(file),
        _ => return list_zip(file, &name, limits),
    };
    let mut tar = tar::Archive::new(tar.take(limits.tar_bytes));
    let files = list_tar(&mut tar, limits, is_built);
    match (files, tar.into_inner().limit()) {
        (_, 0) => {
            Err(Unreadable::over(format!("a tar of more than {} MiB", limits.tar_bytes >> 20)))
        }
        (Err(error), _) if error.raw_os_error().is_some() => Err(Unreadable::on_disk(error)),
        (files, _) => files.map_err(|error| {
            Unreadable::damaged(&name, format_args!("it is damaged, or is no tar ({error})"))
        }),
    }
}

fn list_zip(file: BufReader<File>, name: &str, limits: Limits) -> Result<Vec<Listed>, Unreadable> {
    let left = Arc::new(AtomicU64::new(limits.listing_bytes));
    let zip = ZipArchive::new(Metered { file, left: left.clone() });
    let was_cut = left.swap(u64::MAX, Relaxed) == 0;
    let zip = zip.map_err(|error| match was_cut {
        true => Unreadable::over(format!(
            "a zip that is cut short, or whose list of files is over {} MiB",
            limits.listing_bytes >> 20
        )),
        false => Unreadable::damaged(name, format_args!("it is damaged, or is no zip ({error})")),
    })?;
    let (listing, zip, mut files) = (zip.metadata(), Arc::new(Mutex::new(zip)), Vec::new());
    for index in 0..listing.len() {
        let entry = listing.entry(index).map_err(|error| Unreadable::damaged(name, error))?;
        // It is UTF-8 if it can be, and else CP437, as from Windows.
        let path = entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
        let source = if entry.is_symlink() {
            Source::Link
        } else {
            Source::Packed(Packed::Zip(zip.clone(), index))
        };
        let file = Listed { steps: steps_of(&path), bytes: entry.size(), source };
        files.extend((!file.steps.is_empty() && !path.ends_with(['/', '\\'])).then_some(file));
    }
    Ok(files)
}

fn list_tar(
    tar: &mut tar::Archive<impl Read>,
    limits: Limits,
    is_built: IsBuilt,
) -> io::Result<Vec<Listed>> {
    let (inflated, mut files) = (Arc::new(Mutex::new(tempfile::tempfile()?)), Vec::new());
    let (mut offset, mut listing_bytes) = (0, 0);
    for entry in tar.entries()? {
        let mut entry = entry?;
        let (kind, path) = (entry.header().entry_type(), entry.path_bytes());
        listing_bytes += 64 + path.len() as u64;
        if listing_bytes > limits.listing_bytes {
            return Err(io::Error::other("its list of files is too long"));
        }
        let steps = steps_of(&String::from_utf8_lossy(&path));
        if steps.is_empty()
            || is_built(&steps)
            || !(kind.is_file() || kind.is_symlink() || kind.is_hard_link())
        {
            continue;
        }
        let bytes = io::copy(&mut entry, &mut *inflated.lock().expect("no reader panics"))?;
        if bytes < entry.size() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let source = if kind.is_file() {
            Source::Packed(Packed::Inflated(inflated.clone(), offset))
        } else {
            Source::Link
        };
        files.push(Listed { steps, bytes, source });
        offset += bytes;
    }
    Ok(files)
}

/// An archive of the kind that is called `name`, with one file in it.
pub fn holding(name: &str, file: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let tar = |out: &mut dyn Write| {
        let (mut tar, mut header) = (tar::Builder::new(out), tar::Header::new_ustar());
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        tar.append_data(&mut header, file, bytes).and_then(|()| tar.finish())
    };
    let pack = || -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        if has_extension(name, &["zip"]) {
            let mut zip = ZipWriter::new(Cursor::new(&mut out));
            zip.start_file(file, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
            zip.finish()?;
        } else if has_extension(name, &["gz", "tgz"]) {
            tar(&mut flate2::write::GzEncoder::new(&mut out, Default::default()))?;
        } else if has_extension(name, &["bz2", "tbz2"]) {
            tar(&mut bzip2::write::BzEncoder::new(&mut out, Default::default()))?;
        } else if has_extension(name, &["xz", "txz"]) {
            let mut xz =
                lzma_rust2::XzWriter::new(&mut out, lzma_rust2::XzOptions::with_preset(0))?;
            tar(&mut xz)?;
            xz.finish()?;
        } else {
            tar(&mut out)?;
        }
        Ok(out)
    };
    has_extension(name, &READABLE).then(|| pack().expect("memory takes any write"))
}

/// A file that ends once so many bytes have been read from it.
pub struct Metered {
    file: BufReader<File>,
    left: Arc<AtomicU64>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.file).take(self.left.load(Relaxed)).read(buffer)?;
        self.left.fetch_sub(count as u64, Relaxed);
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
