//! A parallel map that starts items in order and returns their results in the same order.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Creates a progress bar with `length` steps. It is drawn only if standard error is a terminal.
pub fn create_progress_bar(label: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}")
        .expect("the progress bar template is valid");
    let progress_bar = ProgressBar::new(length as u64).with_style(style);
    progress_bar.with_prefix(label).with_finish(ProgressFinish::AndClear)
}

/// Applies `process_item` to `items` on `job_count` threads. Returns the results up to and
/// including the first that satisfies `is_last`, or the first error. No item starts after either.
pub fn map_in_order<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    job_count: usize,
    process_item: impl Fn(I) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let items = Mutex::new(items.enumerate());
    let is_done = AtomicBool::new(false);
    let indexed_results = Mutex::new(Vec::new());
    let run_worker = || {
        while !is_done.load(Ordering::Relaxed) {
            let Some((index, item)) = items.lock().expect("no worker thread panicked").next()
            else {
                return;
            };
            let result = process_item(item);
            if result.is_err() || result.as_ref().is_ok_and(&is_last) {
                is_done.store(true, Ordering::Relaxed);
            }
            indexed_results.lock().expect("no worker thread panicked").push((index, result));
        }
    };
    thread::scope(|scope| {
        for _ in 1..job_count {
            scope.spawn(run_worker);
        }
        run_worker();
    });

    let mut indexed_results = indexed_results.into_inner().expect("no worker thread panicked");
    indexed_results.sort_by_key(|&(index, _)| index);
    let mut results = Vec::new();
    for (_, result) in indexed_results {
        results.push(result?);
        if results.last().is_some_and(&is_last) {
            break;
        }
    }
    Ok(results)
}
