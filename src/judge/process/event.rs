//! The output and exit events of a running program.

use std::process::ExitStatus;
use std::time::Instant;

/// The maximum number of bytes per read from a pipe.
pub const READ_CHUNK_BYTES: usize = 1 << 16;

pub enum PipeEvent {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    /// The poll returned no data.
    Idle,
    /// Both pipes are closed.
    Closed,
}

pub struct ProcessExit {
    pub status: ExitStatus,
    pub time: Instant,
    /// The peak memory that the OS reports for the process and the children that it waited for.
    pub reported_kib: Option<u64>,
}
