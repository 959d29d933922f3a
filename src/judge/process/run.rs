//! Spawns a program and monitors it until it terminates.

use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::event::PipeEvent;
use super::poller::PipePoller;
use super::tree::ProcessTree;
use super::{cancellation, memory};

/// The interval between limit checks. A process can allocate tens of megabytes per interval.
const LIMIT_CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// How long a descendant process may continue to write output after the program has exited.
const OUTPUT_GRACE_PERIOD: Duration = Duration::from_millis(500);
/// The interval between exit polls once the pipes have closed. Most programs exit within it.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The number of bytes retained from each end of standard error.
const STDERR_RETAINED_BYTES: usize = 1 << 16;
const STDERR_TRUNCATION_MARKER: &[u8] = b"\n[gridgold truncated the middle]\n";

#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    /// The maximum resident memory of the largest process.
    pub memory_kib: u64,
    pub stdout_bytes: usize,
}

/// The cause of a run's termination: a process exit or an exceeded limit.
#[derive(Clone, Copy)]
pub enum Termination {
    Exited(ExitStatus),
    Timeout(Duration),
    MemoryLimit { kib: u64 },
    OutputLimit { bytes: usize },
}

/// The termination, resource usage and output of one run.
pub struct Run {
    pub termination: Termination,
    pub time: Duration,
    /// The peak resident memory of the largest process, if it could be measured.
    pub peak_kib: Option<u64>,
    pub stdout: Vec<u8>,
    /// Standard error, with the middle truncated if it is too long.
    pub stderr: Vec<u8>,
}

/// Spawns `command` and monitors it until it exits or exceeds one of `limits`. Then kills its
/// process tree.
pub fn run_command(mut command: Command, limits: Limits) -> io::Result<Run> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let start_time = Instant::now();
    let mut tree = ProcessTree::spawn(command)?;
    let mut poller = PipePoller::new(tree.take_pipes().expect("stdout and stderr are piped"))?;

    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let mut exit = None;
    let mut pipe_close_time = None;
    let mut memory_sampler = memory::MemorySampler::default();
    let mut last_sample_time = start_time;
    let memory_termination = Termination::MemoryLimit { kib: limits.memory_kib };

    let mut termination = loop {
        if exit.is_none() {
            exit = tree.poll_exit()?;
        }
        match poller.poll_event(LIMIT_CHECK_INTERVAL)? {
            PipeEvent::Stdout(bytes) => stdout.extend(bytes),
            PipeEvent::Stderr(bytes) => append_and_truncate_middle(&mut stderr, bytes),
            PipeEvent::Idle => {}
            PipeEvent::Closed if let Some(exit) = &exit => break Termination::Exited(exit.status),
            // There is no wait call with a timeout, so poll for the exit again.
            PipeEvent::Closed
                if pipe_close_time.get_or_insert_with(Instant::now).elapsed()
                    < EXIT_POLL_INTERVAL =>
            {
                thread::yield_now();
            }
            PipeEvent::Closed => thread::sleep(EXIT_POLL_INTERVAL),
        }
        if cancellation::is_cancellation_requested() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if stdout.len() > limits.stdout_bytes {
            break Termination::OutputLimit { bytes: limits.stdout_bytes };
        }
        if last_sample_time.elapsed() >= LIMIT_CHECK_INTERVAL {
            last_sample_time = Instant::now();
            if memory_sampler.sample_peak_kib(tree.id()) > limits.memory_kib {
                break memory_termination;
            }
        }
        match &exit {
            Some(exit) if exit.time.elapsed() > OUTPUT_GRACE_PERIOD => {
                break Termination::Exited(exit.status);
            }
            None if start_time.elapsed() > limits.timeout => {
                break Termination::Timeout(limits.timeout);
            }
            _ => {}
        }
    };

    let end_time = exit.as_ref().map_or_else(Instant::now, |exit| exit.time);
    // Kill `tree` before `poller` closes the pipes. Closing them could terminate the program, and
    // its descendants could then no longer be enumerated.
    drop(tree);
    let peak_kib =
        memory_sampler.compute_peak_kib(exit.as_ref().and_then(|exit| exit.reported_kib));
    if matches!(termination, Termination::Exited(_)) && peak_kib > Some(limits.memory_kib) {
        termination = memory_termination;
    }
    Ok(Run { termination, time: end_time - start_time, peak_kib, stdout, stderr })
}

/// Appends `bytes` to `buffer`, and retains only `STDERR_RETAINED_BYTES` at each end.
fn append_and_truncate_middle(buffer: &mut Vec<u8>, bytes: Vec<u8>) {
    buffer.extend(bytes);
    if buffer.len() > 2 * STDERR_RETAINED_BYTES + STDERR_TRUNCATION_MARKER.len() {
        let suffix = buffer.split_off(buffer.len() - STDERR_RETAINED_BYTES);
        buffer.truncate(STDERR_RETAINED_BYTES);
        buffer.extend_from_slice(STDERR_TRUNCATION_MARKER);
        buffer.extend(suffix);
    }
}
