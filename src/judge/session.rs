//! The program under test and its resource limits.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::case::Case;
use super::process::{Limits, Run};
use super::program;
use crate::harness::files::{decode_text, normalize_line_endings};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
pub const DEFAULT_MEMORY_MIB: u32 = 2048;

/// The output limit is twice the size of the expected output plus this margin.
const OUTPUT_MARGIN_BYTES: usize = 1 << 20;

/// A command, and the limits that apply to each of its runs.
pub struct Session {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub timeout: Duration,
    pub memory_mib: u32,
}

impl Session {
    pub fn compute_limits(&self, case: &Case) -> Limits {
        Limits {
            timeout: self.timeout,
            memory_kib: u64::from(self.memory_mib) << 10,
            stdout_bytes: 2 * case.count_expected_bytes() + OUTPUT_MARGIN_BYTES,
        }
    }

    /// Runs `self.command` once. The returned `Run::stdout` is decoded and has LF line endings.
    pub fn run_program(&self, stdin: &[u8], limits: Limits) -> Result<Run> {
        let run = program::run_program(&self.command, stdin, limits)?;
        Ok(Run { stdout: normalize_line_endings(decode_text(run.stdout)), ..run })
    }
}
