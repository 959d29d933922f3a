//! A program and its descendants, managed as a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdout, Command};
use std::time::Instant;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use wait4::Wait4;

use super::event::ProcessExit;

/// A process group that is killed on drop.
pub struct ProcessTree {
    /// The spawned process, which is the process group leader.
    leader: Child,
    group_id: Pid,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        Ok(Self { group_id: Pid::from_raw(leader.id().cast_signed()), leader })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.leader.stdout.take().zip(self.leader.stderr.take())
    }

    /// Returns the leader's exit if it has terminated, without blocking. Yields `Some` only once.
    pub fn poll_exit(&mut self) -> io::Result<Option<ProcessExit>> {
        let Some(usage) = self.leader.try_wait4()? else { return Ok(None) };
        let reported_kib = Some(usage.rusage.maxrss / 1024);
        Ok(Some(ProcessExit { status: usage.status, time: Instant::now(), reported_kib }))
    }

    /// Returns the leader's process ID.
    pub fn id(&self) -> u32 {
        self.leader.id()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let has_members = killpg(self.group_id, None).is_ok();
        if !has_members {
            return;
        }
        // A descendant may create its own process group, as the `timeout` command does.
        #[cfg(target_os = "linux")]
        let process_ids = super::orphans::list_process_tree(self.group_id);
        #[cfg(not(target_os = "linux"))]
        let process_ids: Vec<Pid> = Vec::new();

        _ = killpg(self.group_id, Signal::SIGKILL);
        let group_wait_id = Pid::from_raw(-self.group_id.as_raw());
        while waitpid(group_wait_id, None).is_ok() {}
        for process_id in process_ids {
            // The parent has exited, so `process_id` is now the judge's child unless it exited too.
            if waitpid(process_id, Some(WaitPidFlag::WNOHANG)) == Ok(WaitStatus::StillAlive)
                && kill(process_id, Signal::SIGKILL).is_ok()
            {
                _ = waitpid(process_id, None);
            }
        }
    }
}
