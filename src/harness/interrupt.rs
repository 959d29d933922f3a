//! Handles Ctrl-C and other termination signals: runs the cleanup steps, then terminates with the
//! same signal. A shell aborts a loop only if the process is terminated by the signal.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::process;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

/// A shell reports termination by a signal as this offset plus the signal number.
const SIGNAL_EXIT_CODE_OFFSET: i32 = 128;

/// The kinds of resources that are released after an interrupt, in execution order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum CleanupPhase {
    /// Child processes must have exited before any file is modified.
    Processes,
    /// Files and directories.
    Files,
    /// Nothing can be printed after the terminal is restored.
    Terminal,
}

/// The callbacks, keyed by phase and by the name of their resource.
type CleanupCallbacks = BTreeMap<(CleanupPhase, &'static str), fn()>;

static CLEANUP_CALLBACKS: Mutex<CleanupCallbacks> = Mutex::new(BTreeMap::new());

/// Registers `callback` to run in `phase` when a signal interrupts the process. It runs once,
/// however often `resource_name` is registered.
pub fn register_cleanup(
    phase: CleanupPhase,
    resource_name: &'static str,
    callback: fn(),
) -> Result<()> {
    let mut callbacks = CLEANUP_CALLBACKS.lock().unwrap_or_else(PoisonError::into_inner);
    if callbacks.is_empty() {
        install_signal_handlers()?;
    }
    callbacks.insert((phase, resource_name), callback);
    Ok(())
}

/// Runs the cleanup steps and terminates the process with `SIGINT`, as Ctrl-C does.
pub fn exit_as_interrupted() -> ! {
    terminate_with_signal(SIGINT)
}

/// Runs the cleanup steps, then terminates with `signal`. The mutex stays locked, so later
/// registrations block.
fn terminate_with_signal(signal: c_int) -> ! {
    let callbacks = CLEANUP_CALLBACKS.lock().unwrap_or_else(PoisonError::into_inner);
    for callback in callbacks.values() {
        callback();
    }
    // PID 1, as in a container, ignores a signal that it raises itself.
    if cfg!(unix) && process::id() != 1 {
        _ = emulate_default_handler(signal);
    }
    process::exit(SIGNAL_EXIT_CODE_OFFSET + signal)
}

#[cfg(windows)]
fn install_signal_handlers() -> Result<()> {
    Ok(ctrlc::set_handler(|| exit_as_interrupted())?)
}

#[cfg(unix)]
fn install_signal_handlers() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let mut handled_signals = vec![SIGINT, SIGQUIT, SIGTERM, SIGHUP];
    handled_signals.retain(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(handled_signals)?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            terminate_with_signal(signal);
        }
    });
    Ok(())
}

/// Returns whether the disposition of `signal` is `SIG_IGN`, as inherited from `nohup`.
///
/// This is the project's only unsafe code. The libraries' safe APIs install a handler, and none
/// returns the previous disposition.
#[cfg(unix)]
#[expect(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    use libc::{SIG_IGN, sigaction};

    // SAFETY: A `sigaction` consists of integers and a nullable pointer, so all zeros is a valid
    // value. With a null new action, the call changes no state and writes only to `current_action`.
    unsafe {
        let mut current_action: sigaction = std::mem::zeroed();
        sigaction(signal, std::ptr::null(), &mut current_action) == 0
            && current_action.sa_sigaction == SIG_IGN
    }
}
