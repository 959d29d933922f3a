//! Polls a program's output pipes on the calling thread. Passing events between threads would add
//! up to 25% to the duration of a short run.

use std::io::{self, PipeReader, Read};
use std::os::fd::OwnedFd;
use std::process::{ChildStderr, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};

use super::event::{PipeEvent, READ_CHUNK_BYTES};

pub struct PipePoller {
    /// The pipes that are still open.
    pipes: Vec<Pipe>,
    buffer: Vec<u8>,
}

struct Pipe {
    reader: PipeReader,
    create_event: fn(Vec<u8>) -> PipeEvent,
}

impl PipePoller {
    pub fn new((stdout, stderr): (ChildStdout, ChildStderr)) -> io::Result<Self> {
        let pipes = vec![
            Pipe { reader: OwnedFd::from(stdout).into(), create_event: PipeEvent::Stdout },
            Pipe { reader: OwnedFd::from(stderr).into(), create_event: PipeEvent::Stderr },
        ];
        Ok(Self { pipes, buffer: vec![0; READ_CHUNK_BYTES] })
    }

    /// Waits at most `timeout` for the next event.
    pub fn poll_event(&mut self, timeout: Duration) -> io::Result<PipeEvent> {
        if self.pipes.is_empty() {
            return Ok(PipeEvent::Closed);
        }
        let mut poll_fds: Vec<_> =
            self.pipes.iter().map(|pipe| PollFd::new(&pipe.reader, PollFlags::IN)).collect();
        let poll_timeout = timeout.try_into().map_err(|_| Errno::INVAL)?;
        retry_on_intr(|| poll(&mut poll_fds, Some(&poll_timeout)))?;
        let Some(ready_index) = poll_fds.iter().position(|poll_fd| !poll_fd.revents().is_empty())
        else {
            return Ok(PipeEvent::Idle);
        };

        let mut pipe = self.pipes.remove(ready_index);
        let byte_count = pipe.reader.read(&mut self.buffer)?;
        if byte_count == 0 {
            return Ok(PipeEvent::Idle);
        }
        let event = (pipe.create_event)(self.buffer[..byte_count].to_vec());
        // Move `pipe` to the end, so that continuous output on one pipe cannot starve the other.
        self.pipes.push(pipe);
        Ok(event)
    }
}
