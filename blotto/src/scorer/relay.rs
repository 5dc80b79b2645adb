//! Shares the matchups between threads. Each takes a block of lines, plays it, and waits for its
//! turn to write, so the output keeps the input's order.

use super::Error;
use super::lines::Lines;
use super::matchups::{Referee, Tables};
use std::io::{Read, Write};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;

/// More would only queue for the input and the output.
const MOST_THREADS: usize = 4;

struct Relay<R, W> {
    tables: Tables,
    /// With the number of blocks taken.
    input: Mutex<(Lines<R>, u64)>,
    desk: Mutex<Desk<W>>,
    desk_is_free: Condvar,
}

struct Desk<W> {
    output: W,
    blocks_done: u64,
    lines_done: u64,
    is_closed: bool,
}

pub fn play(
    lines: Lines<impl Read + Send + 'static>,
    tables: Tables,
    output: impl Write + Send + 'static,
) -> Result<(), Error> {
    let desk =
        Mutex::new(Desk { output, blocks_done: 0, lines_done: lines.number, is_closed: false });
    let relay = Arc::new(Relay {
        tables,
        input: Mutex::new((lines, 0)),
        desk,
        desk_is_free: Condvar::new(),
    });
    let (sender, ending) = mpsc::channel();
    // They are not joined: one may be waiting for input that a bad line has made needless.
    for _ in 0..thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS)) {
        let (relay, sender) = (Arc::clone(&relay), sender.clone());
        thread::spawn(move || relay.work().map(|ending| sender.send(ending)));
    }
    drop(sender);
    ending.recv().expect("one thread comes to the end")
}

impl<R: Read, W: Write> Relay<R, W> {
    /// Returns the result if this was the thread that came to the end, or to an error.
    fn work(&self) -> Option<Result<(), Error>> {
        let (mut referee, mut block) = (Referee::new(&self.tables), Vec::new());
        loop {
            let mut input = self.input.lock().ok()?;
            let (turn, taken) = (input.1, input.0.take_block(&mut block));
            input.1 += 1;
            drop(input);
            let played = referee.play(&block);

            let is_waiting = |desk: &mut Desk<W>| desk.blocks_done != turn && !desk.is_closed;
            let mut desk = self.desk_is_free.wait_while(self.desk.lock().ok()?, is_waiting).ok()?;
            if desk.is_closed {
                return None;
            }
            // The matchups before a bad line are still printed.
            let written =
                desk.output.write_all(referee.results.take()).and_then(|()| desk.output.flush());
            desk.blocks_done += 1;
            desk.lines_done += std::mem::take(&mut referee.lines_done);
            let line = desk.lines_done + 1;
            let result = written
                .map_err(Error::Write)
                .and(played.map_err(|flaw| flaw.on(line)))
                .and(taken.map_err(|error| error.on(line)));
            desk.is_closed = result.is_err() || block.is_empty();
            self.desk_is_free.notify_all();
            if desk.is_closed {
                return Some(result);
            }
        }
    }
}
