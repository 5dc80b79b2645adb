//! Lines from a stream, with any line ends and a limit on their length.

use super::{Error, Flaw};
use std::io::{self, Read};

/// Small enough to stay in the cache between the read and the parse.
const READ_BYTES: usize = 128 << 10;

pub struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    /// Where the last whole line ends. The input's end also ends a line.
    whole_end: usize,
    end: usize,
    is_at_end: bool,
    longest_line: usize,
    /// How many lines `next` has given.
    pub number: u64,
}

pub enum Unreadable {
    LongerThan(usize),
    Io(io::Error),
}

impl Unreadable {
    pub fn on(self, line: u64) -> Error {
        match self {
            Self::LongerThan(bytes) => Flaw(
                format!("the line is longer than {bytes} bytes"),
                "check that this is the right file",
            )
            .on(line),
            Self::Io(error) => Error::Read(error),
        }
    }
}

/// The first line without the white space around it, and the length to skip.
pub fn first_line(text: &[u8]) -> (&[u8], usize) {
    let length = match memchr::memchr2(b'\n', b'\r', text) {
        Some(at) => at + 1 + usize::from(text[at..].starts_with(b"\r\n")),
        None => text.len(),
    };
    (text[..length].trim_ascii(), length)
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, battlefields: usize) -> Self {
        let longest_line = (1 << 20) + 16 * battlefields;
        let buffer = vec![0; longest_line + READ_BYTES];
        Self {
            input,
            buffer,
            start: 0,
            whole_end: 0,
            end: 0,
            is_at_end: false,
            longest_line,
            number: 0,
        }
    }

    /// The next line. At the input's end it is empty.
    pub fn next(&mut self) -> Result<&[u8], Error> {
        self.number += 1;
        self.fill().map_err(|error| error.on(self.number))?;
        let (line, length) = first_line(&self.buffer[self.start..self.whole_end]);
        self.start += length;
        Ok(line)
    }

    /// Takes many whole lines at once. At the input's end `block` is left empty.
    pub fn take_block(&mut self, block: &mut Vec<u8>) -> Result<(), Unreadable> {
        block.clear();
        self.fill()?;
        block.extend_from_slice(&self.buffer[self.start..self.whole_end]);
        self.start = self.whole_end;
        Ok(())
    }

    /// Reads until there is a whole line, or nothing more.
    fn fill(&mut self) -> Result<(), Unreadable> {
        while self.start == self.whole_end && !self.is_at_end {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.whole_end, self.end) = (0, 0, self.end - self.start);
            if self.end > self.longest_line {
                return Err(Unreadable::LongerThan(self.longest_line));
            }
            let length = match self.input.read(&mut self.buffer[self.end..][..READ_BYTES]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result.map_err(Unreadable::Io)?,
            };
            self.end += length;
            self.is_at_end = length == 0;
            // The `\n` of a `\r\n` may be in the next read.
            let text = &self.buffer[..self.end];
            let last_break =
                memchr::memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text));
            self.whole_end =
                if self.is_at_end { self.end } else { last_break.map_or(0, |at| at + 1) };
        }
        Ok(())
    }
}
