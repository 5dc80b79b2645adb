//! The output: `WINNER 5.5 - LOSER 4.5`, through a buffer.

/// Two ids of 31 four-byte characters, two 64-bit scores, and room to copy in whole blocks.
const LONGEST_LINE: usize = 512;
/// With more half-points than this, scores are formatted as they come.
const MOST_READY_SCORES: u64 = 20_000;

pub struct Results {
    buffer: Vec<u8>,
    length: usize,
    /// By half-points: the text ` 5.5`, with its length in the last byte.
    ready_scores: Vec<[u8; 8]>,
}

impl Results {
    pub fn new(total_value: u64) -> Self {
        let ready = |half_points| {
            let mut text = [0; 8];
            text[7] = format_score(half_points, &mut text) as u8;
            text
        };
        let ready_scores = (0..MOST_READY_SCORES.min(2 * total_value + 1)).map(ready).collect();
        Self { buffer: Vec::new(), length: 0, ready_scores }
    }

    pub fn add(&mut self, ids: [&[u8]; 2], half_points: [u64; 2]) {
        self.add_line(half_points, |side, room| {
            room[..ids[side].len()].copy_from_slice(ids[side]);
            ids[side].len()
        })
    }

    /// `text` starts with two short ids and a space between, and goes on for at least 64 bytes.
    /// Copying a fixed 32 bytes is faster than copying an id's own few.
    #[inline(always)]
    pub fn add_plain(&mut self, text: &[u8], lengths: [usize; 2], half_points: [u64; 2]) {
        self.add_line(half_points, |side, room| {
            room[..32].copy_from_slice(&text[side * (lengths[0] + 1)..][..32]);
            lengths[side]
        })
    }

    #[inline(always)]
    fn add_line(&mut self, half_points: [u64; 2], put_id: impl Fn(usize, &mut [u8]) -> usize) {
        let winner = usize::from(half_points[1] > half_points[0]);
        if self.buffer.len() < self.length + LONGEST_LINE {
            self.buffer.resize(2 * (self.length + LONGEST_LINE), 0);
        }
        let line = &mut self.buffer[self.length..][..LONGEST_LINE];
        let mut end = put_id(winner, line);
        end += put_score(&self.ready_scores, half_points[winner], &mut line[end..]);
        line[end..][..3].copy_from_slice(b" - ");
        end += 3;
        end += put_id(1 - winner, &mut line[end..]);
        end += put_score(&self.ready_scores, half_points[1 - winner], &mut line[end..]);
        line[end] = b'\n';
        self.length += end + 1;
    }

    /// The lines so far. The next starts afresh.
    pub fn take(&mut self) -> &[u8] {
        &self.buffer[..std::mem::take(&mut self.length)]
    }
}

#[inline(always)]
fn put_score(ready_scores: &[[u8; 8]], half_points: u64, room: &mut [u8]) -> usize {
    match usize::try_from(half_points).ok().and_then(|index| ready_scores.get(index)) {
        Some(text) => {
            room[..8].copy_from_slice(text);
            text[7].into()
        }
        None => format_score(half_points, room),
    }
}

/// Writes a space and the score, and returns their length.
fn format_score(half_points: u64, room: &mut [u8]) -> usize {
    let mut digits = itoa::Buffer::new();
    let parts = [" ", digits.format(half_points / 2), [".0", ".5"][half_points as usize % 2]];
    parts.iter().fold(0, |end, part| {
        room[end..][..part.len()].copy_from_slice(part.as_bytes());
        end + part.len()
    })
}
