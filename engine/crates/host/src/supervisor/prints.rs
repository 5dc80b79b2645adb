//! What plugins print. It is always drained, so that printing never blocks a game.

use notice::text::counted;
use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const HEAD_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Prints {
    head: Vec<u8>,
    total: u64,
}

impl Prints {
    pub(super) fn drain(mut pipe: impl Read, total_so_far: &AtomicU64) -> Self {
        let mut prints = Self::default();
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            prints.add(&buffer[..length]);
            total_so_far.store(prints.total, Relaxed);
        }
        prints
    }

    fn add(&mut self, bytes: &[u8]) {
        self.head.extend_from_slice(&bytes[..bytes.len().min(HEAD_BYTES - self.head.len())]);
        self.total += bytes.len() as u64;
    }

    pub fn append(&mut self, later: Self) {
        let total = self.total + later.total;
        self.add(&later.head);
        self.total = total;
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Up to `most_bytes` from the start, and a line on what was left out.
    pub fn text(&self, most_bytes: usize) -> String {
        let shown = &self.head[..self.head.len().min(most_bytes)];
        let text = String::from_utf8_lossy(shown).trim_end().to_owned();
        match self.total - shown.len() as u64 {
            0 => text,
            more => {
                format!("{text}\n[{} of prints left out]", counted(more, "more byte"))
            }
        }
    }
}
