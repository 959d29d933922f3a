//! Cancels all runs on Ctrl-C or Ctrl-Z.
//!
//! Each run has its own process group, so the terminal's signals reach only the judge. The judge
//! then requests cancellation, and waits until each run has killed its program and cleaned up.
//!
//! After `fg`, the cancelled runs restart. Resuming a suspended run would give an invalid result:
//! both the measured time and the timers of a sleeping program would include the suspension.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use anyhow::Result;

use crate::harness::interrupt::{self, CleanupPhase};

/// The number of threads that are requesting cancellation.
static CANCELLATION_REQUEST_COUNT: AtomicUsize = AtomicUsize::new(0);
/// Each run holds a read lock, and `cancel_runs` takes the write lock.
static RUN_LOCK: RwLock<()> = RwLock::new(());

/// Ensures that no child process outlives the judge. Must be created before any thread is spawned.
pub struct Supervisor(());

impl Supervisor {
    pub fn start() -> Result<Self> {
        #[cfg(target_os = "linux")]
        super::orphans::become_subreaper();
        #[cfg(unix)]
        suspension::spawn_signal_handler()?;
        interrupt::register_cleanup(CleanupPhase::Processes, "runs", cancel_runs_permanently)?;
        Ok(Self(()))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        drop(cancel_runs());
    }
}

/// Calls `run_attempt` until a call completes without cancellation, and returns that call's result.
/// Never returns after Ctrl-C.
pub fn retry_if_cancelled<T>(mut run_attempt: impl FnMut() -> T) -> T {
    loop {
        let _read_guard = RUN_LOCK.read().unwrap_or_else(PoisonError::into_inner);
        if is_cancellation_requested() {
            std::thread::yield_now();
            continue;
        }
        let result = run_attempt();
        if !is_cancellation_requested() {
            return result;
        }
    }
}

/// Returns whether cancellation is requested.
pub fn is_cancellation_requested() -> bool {
    CANCELLATION_REQUEST_COUNT.load(Ordering::SeqCst) > 0
}

/// Cancels all runs and leaks the write guard of `RUN_LOCK`, so that no run can restart.
fn cancel_runs_permanently() {
    std::mem::forget(cancel_runs());
}

/// Cancels all runs. No run starts until the returned guard is dropped.
fn cancel_runs() -> RwLockWriteGuard<'static, ()> {
    CANCELLATION_REQUEST_COUNT.fetch_add(1, Ordering::SeqCst);
    let write_guard = RUN_LOCK.write().unwrap_or_else(PoisonError::into_inner);
    CANCELLATION_REQUEST_COUNT.fetch_sub(1, Ordering::SeqCst);
    kill_orphans();
    write_guard
}

/// Kills the processes that have left their run's process tree (Linux only). No run may be in
/// progress.
pub fn kill_orphans() {
    #[cfg(target_os = "linux")]
    super::orphans::kill_children();
}

#[cfg(unix)]
mod suspension {
    use std::thread;

    use nix::sys::signal::{SigSet, Signal, raise};

    /// Spawns a thread that handles `SIGTSTP` and `SIGCONT`.
    ///
    /// `SIGTSTP` is blocked in every thread, and child processes inherit that mask. Otherwise the
    /// signal could stop a child between `fork` and `exec`, where `fg` would never resume it.
    pub fn spawn_signal_handler() -> nix::Result<()> {
        let signals = Signal::SIGTSTP | Signal::SIGCONT;
        signals.thread_block()?;
        thread::spawn(move || {
            while let Ok(signal) = signals.wait() {
                if signal == Signal::SIGTSTP {
                    _ = suspend_judge();
                } else {
                    // Another signal may have stopped the judge while the programs kept running.
                    drop(super::cancel_runs());
                }
            }
        });
        Ok(())
    }

    fn suspend_judge() -> nix::Result<()> {
        // Re-raise `SIGTSTP` first: it stays pending, so a `fg` during `cancel_runs` discards it.
        raise(Signal::SIGTSTP)?;
        let _write_guard = super::cancel_runs();
        let stop_signal_set = SigSet::from(Signal::SIGTSTP);
        stop_signal_set.thread_unblock()?; // The judge stops here, until `fg`.
        stop_signal_set.thread_block()
    }
}
