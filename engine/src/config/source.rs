//! A user's text file, which can name any place in itself.

use notice::problem::Problem;
use notice::text::{NotText, decode};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub struct Source {
    pub name: String,
    pub text: String,
    /// The folder that its paths start from.
    pub folder: PathBuf,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned(), folder: PathBuf::new() }
    }

    /// Reads a file in any usual encoding, or standard input for `-`.
    pub fn read(path: &Path, most_bytes: u64) -> Result<Self, Problem> {
        let (name, bytes) = Self::read_bytes(path, most_bytes)?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Ok(Self { text: Self::decode(&name, &bytes)?, name, folder })
    }

    /// The file's name in messages, and its bytes.
    pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<(String, Vec<u8>), Problem> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        let too_large =
            Problem::new(format!("{name} is larger than the limit of {} MiB", most_bytes >> 20))
                .help("check that this is the right file");
        if !is_stdin && path.metadata().is_ok_and(|file| file.len() > most_bytes) {
            return Err(too_large);
        }
        let mut bytes = Vec::new();
        let read = if is_stdin {
            io::stdin().take(most_bytes + 1).read_to_end(&mut bytes)
        } else {
            File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        };
        if let Err(error) = read {
            return Err(Problem::new(format!("cannot read {name}: {error}"))
                .help("give the file's path from the working folder"));
        }
        if bytes.len() as u64 > most_bytes {
            return Err(too_large);
        }
        Ok((name, bytes))
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Problem> {
        decode(bytes).map_err(|cause| Problem::new(format!("{name} {cause}")).help(NotText::REMEDY))
    }

    /// `file:line:column` for a byte offset in the text.
    pub fn place(&self, offset: usize) -> String {
        let before = self.text.get(..offset).unwrap_or(&self.text);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
        format!("{}:{line}:{column}", self.name)
    }
}
