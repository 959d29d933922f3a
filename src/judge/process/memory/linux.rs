//! The peak resident memory of a program's largest process, from `/proc`.

use std::fmt::Display;
use std::fs;

use nix::unistd::Pid;

use super::orphans::list_process_tree;

/// The approximate resident memory of the judge when no large case is loaded.
const JUDGE_BASELINE_KIB: u64 = 16 << 10;
/// The maximum difference between two readings of one peak. The kernel's page count is approximate.
const MEASUREMENT_ERROR_KIB: u64 = 4 << 10;

#[derive(Default)]
pub struct MemorySampler {
    sampled_peak_kib: u64,
}

impl MemorySampler {
    /// Samples the processes in the group of `leader_id` and their descendants. Returns the peak of
    /// all samples so far.
    pub fn sample_peak_kib(&mut self, leader_id: u32) -> u64 {
        for process_id in list_process_tree(Pid::from_raw(leader_id.cast_signed())) {
            self.sampled_peak_kib =
                self.sampled_peak_kib.max(read_peak_kib(process_id).unwrap_or(0));
        }
        self.sampled_peak_kib
    }

    /// Returns the peak memory of the run, from the samples and the kernel's `reported_kib`.
    ///
    /// A child process inherits the judge's peak. A `reported_kib` that does not exceed that peak
    /// by `MEASUREMENT_ERROR_KIB` may be inherited, so it is capped at `JUDGE_BASELINE_KIB`.
    pub fn compute_peak_kib(&self, reported_kib: Option<u64>) -> Option<u64> {
        let mut adjusted_kib = reported_kib.unwrap_or(0);
        if adjusted_kib > JUDGE_BASELINE_KIB
            && adjusted_kib < read_peak_kib("self").unwrap_or(0) + MEASUREMENT_ERROR_KIB
        {
            adjusted_kib = JUDGE_BASELINE_KIB;
        }
        Some(adjusted_kib.max(self.sampled_peak_kib))
    }
}

fn read_peak_kib(process_id: impl Display) -> Option<u64> {
    let status = fs::read(format!("/proc/{process_id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let parse_field = |label| status.split_once(label)?.1.split_whitespace().next()?.parse().ok();
    // gVisor reports only the current size (`VmRSS`), and WSL 1 reports a peak (`VmHWM`) of 0.
    parse_field("\nVmHWM:").max(parse_field("\nVmRSS:"))
}
