//! Messages from a worker to its supervisor.
//!
//! They go down a pipe through a buffer that is in shared memory. So a message costs no system
//! call, and a crash loses none: the supervisor reads the pipe to its end, and then the buffer.

use crate::protocol::Message;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

pub const CAPACITY: usize = 32 << 10;
const LONGEST_MESSAGE: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Slots<'a> {
    /// Bytes ever sent. The buffer holds those since the last multiple of `CAPACITY`.
    pub sent: &'a AtomicU64,
    pub bytes: &'a [AtomicU8],
}

pub struct Outbox<'a, W> {
    slots: Slots<'a>,
    pipe: W,
    frame: Vec<u8>,
}

impl<'a, W: Write> Outbox<'a, W> {
    pub fn new(slots: Slots<'a>, pipe: W) -> Self {
        Self { slots, pipe, frame: Vec::new() }
    }

    pub fn send(&mut self, message: &Message) -> io::Result<()> {
        self.frame.clear();
        self.frame.extend([0; 4]);
        postcard::to_io(message, &mut self.frame).map_err(io::Error::other)?;
        let length = self.frame.len() as u32 - 4;
        self.frame[..4].copy_from_slice(&length.to_le_bytes());

        let mut rest = &self.frame[..];
        while !rest.is_empty() {
            let sent = self.slots.sent.load(Relaxed);
            let room = &self.slots.bytes[sent as usize % CAPACITY..];
            let (part, later) = rest.split_at(rest.len().min(room.len()));
            room.iter().zip(part).for_each(|(slot, &byte)| slot.store(byte, Relaxed));
            self.slots.sent.store(sent + part.len() as u64, Relaxed);
            if part.len() == room.len() {
                self.pipe.write_all(
                    &self.slots.bytes.iter().map(|slot| slot.load(Relaxed)).collect::<Vec<u8>>(),
                )?;
            }
            rest = later;
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Inbox {
    received: u64,
    bytes: Vec<u8>,
    read: usize,
    /// A plugin wrote over the buffer or into the pipe.
    pub is_garbled: bool,
}

impl Inbox {
    pub fn receive(&mut self, from_pipe: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend_from_slice(from_pipe);
        self.received += from_pipe.len() as u64;
    }

    /// Takes what never reached the pipe. The worker must have ended.
    pub fn receive_rest(&mut self, slots: Slots) {
        let unread = slots.sent.load(Relaxed).checked_sub(self.received);
        let rest = unread.and_then(|unread| {
            slots.bytes[self.received as usize % CAPACITY..].get(..unread as usize)
        });
        self.is_garbled |= rest.is_none();
        self.receive(
            &rest.unwrap_or_default().iter().map(|slot| slot.load(Relaxed)).collect::<Vec<u8>>(),
        );
    }

    pub fn next_message(&mut self) -> Option<Message> {
        let (length, rest) = self.bytes[self.read..].split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        self.is_garbled |= length > LONGEST_MESSAGE;
        let message = postcard::from_bytes(rest.get(..length).filter(|_| !self.is_garbled)?).ok();
        self.is_garbled |= message.is_none();
        self.read += 4 + length;
        message
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_message_is_lost_when_the_worker_dies_in_the_middle_of_a_flush() {
        for pipe_room in [0, 1, CAPACITY - 1, CAPACITY, 2 * CAPACITY + 77] {
            let (sent, bytes) =
                (AtomicU64::new(0), (0..CAPACITY).map(|_| AtomicU8::new(0)).collect::<Vec<_>>());
            let slots = Slots { sent: &sent, bytes: &bytes };
            let mut pipe = vec![0; pipe_room];
            let mut outbox = Outbox::new(slots, &mut pipe[..]);
            let whole = (0..)
                .take_while(|number: &u32| outbox.send(&Message::Event(number.to_string())).is_ok())
                .count();

            let mut inbox = Inbox::default();
            inbox.receive(&pipe);
            inbox.receive_rest(slots);
            for number in 0..whole {
                assert!(
                    matches!(inbox.next_message(), Some(Message::Event(text)) if text == number.to_string())
                );
            }
            assert!(whole > 1000 && !inbox.is_garbled);
        }
    }

    #[test]
    fn nothing_is_believed_after_a_frame_or_a_count_that_cannot_be() {
        let spoilers: [fn(Slots); 3] = [
            |slots| slots.bytes[3].store(0xff, Relaxed),
            |slots| slots.bytes[4].store(0x7f, Relaxed),
            |slots| slots.sent.store(u64::MAX, Relaxed),
        ];
        for spoil in spoilers {
            let (sent, bytes) = (AtomicU64::new(0), [0; CAPACITY].map(AtomicU8::new));
            let slots = Slots { sent: &sent, bytes: &bytes };
            let mut outbox = Outbox::new(slots, io::sink());
            (0..2).for_each(|_| outbox.send(&Message::Event("sound".to_owned())).unwrap());
            spoil(slots);

            let mut inbox = Inbox::default();
            inbox.receive_rest(slots);
            assert!(inbox.next_message().is_none() && inbox.next_message().is_none());
            assert!(inbox.is_garbled);
        }
    }
}
