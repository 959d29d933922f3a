//! Reads a program's output pipes with one thread per pipe, because Windows cannot poll a pipe.

use std::io::{self, Read};
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::event::{PipeEvent, READ_CHUNK_BYTES};

/// The maximum number of queued events. A full channel eventually blocks the program's writes.
const CHANNEL_CAPACITY: usize = 16;

pub struct PipePoller(Receiver<PipeEvent>);

impl PipePoller {
    pub fn new((stdout, stderr): (ChildStdout, ChildStderr)) -> io::Result<Self> {
        let (stdout_sender, receiver) = mpsc::sync_channel(CHANNEL_CAPACITY);
        let stderr_sender = stdout_sender.clone();
        thread::Builder::new()
            .spawn(move || forward_output(stdout, PipeEvent::Stdout, &stdout_sender))?;
        thread::Builder::new()
            .spawn(move || forward_output(stderr, PipeEvent::Stderr, &stderr_sender))?;
        Ok(Self(receiver))
    }

    /// Waits at most `timeout` for the next event.
    pub fn poll_event(&mut self, timeout: Duration) -> io::Result<PipeEvent> {
        match self.0.recv_timeout(timeout) {
            Ok(event) => Ok(event),
            Err(RecvTimeoutError::Timeout) => Ok(PipeEvent::Idle),
            Err(RecvTimeoutError::Disconnected) => Ok(PipeEvent::Closed),
        }
    }
}

/// Sends the bytes read from `pipe` to `sender`, until `pipe` closes or the receiver is dropped.
fn forward_output(
    mut pipe: impl Read,
    create_event: fn(Vec<u8>) -> PipeEvent,
    sender: &SyncSender<PipeEvent>,
) {
    let mut buffer = vec![0; READ_CHUNK_BYTES];
    while let Ok(byte_count @ 1..) = pipe.read(&mut buffer) {
        if sender.send(create_event(buffer[..byte_count].to_vec())).is_err() {
            return;
        }
    }
}
