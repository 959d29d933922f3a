//! A program and its descendants, managed as a job object.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command};
use std::time::Instant;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::event::ProcessExit;

/// Prevents delivery of Ctrl-C to the program, which would otherwise be reported as a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// A job object that is killed on drop, and when the judge exits.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop);
        Ok(Self(command.wrap(JobObject).spawn()?))
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.0.stdout().take().zip(self.0.stderr().take())
    }

    /// Returns the exit of the spawned process, without blocking. Uses `inner_mut` because the
    /// wrapper's `try_wait` queries the whole job.
    pub fn poll_exit(&mut self) -> io::Result<Option<ProcessExit>> {
        let status = self.0.inner_mut().try_wait()?;
        Ok(status.map(|status| ProcessExit { status, time: Instant::now(), reported_kib: None }))
    }

    /// Returns the ID of the spawned process.
    pub fn id(&self) -> u32 {
        self.0.id()
    }
}

impl Drop for ProcessTree {
    /// Kills the job and waits for every process, because files stay open until a process exits.
    fn drop(&mut self) {
        if self.0.start_kill().is_ok() {
            _ = self.0.wait();
        }
    }
}
