//! Runs a program once, under resource limits. This module is independent of cases and verdicts.
//!
//! | module | responsibility |
//! |---|---|
//! | `run` | Spawns the program, enforces its limits, and reports its termination |
//! | `tree` | Manages a program and its descendants, on Unix and on Windows |
//! | `poller` | Reads the program's output as a sequence of `PipeEvent`s |
//! | `memory` | Samples the peak memory of the process tree |
//! | `cancellation` | Cancels all runs on Ctrl-C and Ctrl-Z |
//! | `orphans` | Kills the processes that have left their process tree |

mod cancellation;
mod event;
#[cfg_attr(target_os = "linux", path = "memory/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "memory/other.rs")]
mod memory;
#[cfg(target_os = "linux")]
mod orphans;
#[cfg_attr(unix, path = "poller/unix.rs")]
#[cfg_attr(windows, path = "poller/windows.rs")]
mod poller;
mod run;
#[cfg_attr(unix, path = "tree/unix.rs")]
#[cfg_attr(windows, path = "tree/windows.rs")]
mod tree;

pub use cancellation::{Supervisor, kill_orphans, retry_if_cancelled};
pub use run::{Limits, Run, Termination, run_command};
