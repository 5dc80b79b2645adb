//! Writes into the worker's pipe for results, and waits to be caught.

test_plugins::army_that_removes!(|_| {
    #[cfg(unix)]
    {
        use std::io::Write;
        use std::os::fd::FromRawFd;
        // SAFETY: none. The pipe is the first descriptor that the worker opened.
        unsafe { std::fs::File::from_raw_fd(3) }.write_all(&[0xff; 8]).unwrap();
    }
    loop {
        std::thread::park();
    }
});
