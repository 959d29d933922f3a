//! Converts a panic to an error value, so that its message is printed with the failing case.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use crate::text::escape_lines;

thread_local! {
    /// Whether this thread is inside `catch_panic`.
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The message of the last panic inside `catch_panic` on this thread.
    static PANIC_MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Calls `function`. If it panics, prints nothing and returns the panic's location and message.
pub fn catch_panic<T>(function: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK_INSTALLATION: Once = Once::new();
    HOOK_INSTALLATION.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() && cfg!(panic = "unwind") {
                PANIC_MESSAGE.set(format_panic(info));
            } else {
                previous_hook(info);
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| PANIC_MESSAGE.take())
}

/// Formats `info` with control characters escaped, and a backtrace if `RUST_LIB_BACKTRACE=1`.
fn format_panic(info: &PanicHookInfo) -> String {
    let mut message = format!("{}\n", escape_lines(info.to_string().as_bytes()));
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        message += &backtrace.to_string();
    }
    message
}
