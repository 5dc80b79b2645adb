//! The hash of each file that we wrote. A line is added before its file is, so no kill can leave a
//! file of ours that passes for the user's.

use notice::problem::{Problem, from_newer_engine};
use sha2::{Digest, Sha256};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const FORMAT: u32 = 1;

pub struct Ledger {
    path: PathBuf,
    /// Each a name and a hash. The file has one to a line as JSON, after its format.
    entries: Mutex<HashSet<(String, String)>>,
}

impl Ledger {
    pub fn read(path: PathBuf) -> Result<Self, Problem> {
        let bytes = fs::read(&path).unwrap_or_default();
        let lines = bytes.split(|&byte| byte == b'\n');
        let format = lines.clone().find_map(|line| serde_json::from_slice::<u32>(line).ok());
        if let Some(format) = format.filter(|&format| format > FORMAT) {
            let cause = format!("{} {}", path.display(), from_newer_engine(format, FORMAT));
            return Err(Problem::new(cause).help("upgrade the engine"));
        }
        let entries = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok(Self { path, entries: Mutex::new(entries) })
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    fn entries(&self) -> std::sync::MutexGuard<'_, HashSet<(String, String)>> {
        self.entries.lock().expect("nothing panics while it is held")
    }

    pub fn has(&self, name: &str, hash: &str) -> bool {
        self.entries().contains(&(name.to_owned(), hash.to_owned()))
    }

    pub fn names(&self) -> HashSet<String> {
        self.entries().iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn add(&self, name: &str, hash: &str) -> io::Result<()> {
        let mut entries = self.entries();
        if entries.insert((name.to_owned(), hash.to_owned())) {
            fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
            let head = if self.exists() { String::new() } else { FORMAT.to_string() };
            // The line end comes first, so that a line that was cut off spoils no other.
            let line = format!("{head}\n{}", serde_json::to_string(&(name, hash))?);
            File::options()
                .create(true)
                .append(true)
                .open(&self.path)?
                .write_all(line.as_bytes())?;
        }
        Ok(())
    }
}

/// `None` where there is nothing to lose: no file, or an empty one.
pub fn hash_of(path: &Path) -> io::Result<Option<String>> {
    if !path.metadata().is_ok_and(|file| file.len() > 0 || file.is_dir()) {
        return Ok(None);
    }
    let (mut reader, mut hasher) = (BufReader::new(File::open(path)?), Hashed::new(io::sink()));
    while let length @ 1.. = hasher.write(reader.fill_buf()?)? {
        reader.consume(length);
    }
    Ok(Some(hasher.finish()))
}

/// A writer that hashes what passes through it.
pub struct Hashed<W>(W, Sha256);

impl<W: Write> Hashed<W> {
    pub fn new(out: W) -> Self {
        Self(out, Sha256::new())
    }

    pub fn finish(self) -> String {
        self.1.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl<W: Write> Write for Hashed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&length| self.1.update(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
