//! The peak resident memory of a program's largest process, from the system's process list.

use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The minimum interval between samples. Listing all processes is slower than the other checks.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct MemorySampler {
    sampled_peak_kib: Option<u64>,
    last_sample_time: Option<Instant>,
}

impl MemorySampler {
    /// Samples `leader_id` and its descendants. Returns the peak of all samples so far.
    pub fn sample_peak_kib(&mut self, leader_id: u32) -> u64 {
        if self.last_sample_time.is_none_or(|sample_time| sample_time.elapsed() >= SAMPLE_INTERVAL)
        {
            self.sampled_peak_kib =
                self.sampled_peak_kib.max(measure_max_resident_kib(Pid::from_u32(leader_id)));
            self.last_sample_time = Some(Instant::now());
        }
        self.sampled_peak_kib.unwrap_or(0)
    }

    /// Returns the peak memory of the run, from the samples and the OS's `reported_kib`.
    pub fn compute_peak_kib(&self, reported_kib: Option<u64>) -> Option<u64> {
        self.sampled_peak_kib.max(reported_kib)
    }
}

fn measure_max_resident_kib(leader_id: Pid) -> Option<u64> {
    let mut system = System::new().ok()?;
    let refresh_kind = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, refresh_kind);

    let mut unvisited_processes: Vec<_> = system.processes().values().collect();
    let mut process_stack = vec![system.process(leader_id)?];
    let mut max_bytes = 0;
    while let Some(parent) = process_stack.pop() {
        max_bytes = max_bytes.max(parent.memory());
        // Windows reuses the ID of an exited parent, so a process older than `parent` is excluded.
        process_stack.extend(unvisited_processes.extract_if(.., |process| {
            process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
        }));
    }
    Some(max_bytes / 1024)
}
