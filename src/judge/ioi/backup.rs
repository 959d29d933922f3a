//! Backs up the user's files whose paths conflict with the task's files during a run.
//!
//! ```text
//! between runs     during a run
//! 411-MAP.IN       gridgold-aside/411-MAP.IN    the user's file
//!                  411-MAP.IN                   the case input
//! ```
//!
//! The backup directory is also the lock. If the judge is killed, the directory remains and blocks
//! further runs until the user removes it, so a stale backup never overwrites a newer file.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use crate::harness::files::escape_path;
use crate::harness::interrupt::{self, CleanupPhase};

const BACKUP_DIRECTORY: &str = "gridgold-aside";
/// The directory for files that were created or modified at a task file's path during a run.
const CHANGED_DIRECTORY: &str = "gridgold-changed";

/// The backup directories that this process created.
static HELD_LOCKS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static HAS_PRESERVED_FILE: AtomicBool = AtomicBool::new(false);

/// Locks a set of directories against other judge processes until it is dropped.
pub struct DirectoryLock(());

impl DirectoryLock {
    pub fn new(directories: &BTreeSet<PathBuf>) -> Result<Self> {
        interrupt::register_cleanup(CleanupPhase::Files, "locks", release_locks)?;
        let lock = Self(());
        let mut existing_locks = Vec::new();
        for directory in directories {
            let backup_directory = directory.join(BACKUP_DIRECTORY);
            let mut held_locks = HELD_LOCKS.lock().unwrap_or_else(PoisonError::into_inner);
            match fs::create_dir(&backup_directory) {
                Ok(()) => held_locks.push(backup_directory),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    existing_locks.push(escape_path(&backup_directory));
                }
                Err(error) => {
                    bail!("--files requires write access to {}: {error}", escape_path(directory))
                }
            }
        }
        ensure!(
            existing_locks.is_empty(),
            "lock directory {} exists: another judge process is running or was killed. If none is \
             running, restore your files from the lock directory, then delete it. Also check the \
             directory of each judged script, and {CHANGED_DIRECTORY}",
            existing_locks.join(", ")
        );
        Ok(lock)
    }
}

impl Drop for DirectoryLock {
    fn drop(&mut self) {
        release_locks();
    }
}

/// Removes the empty backup directories, and reports each directory that still contains user
/// files. Runs on both normal exit and interruption.
fn release_locks() {
    for directory in HELD_LOCKS.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        if fs::remove_dir(&directory).is_err() && directory.exists() {
            _ = writeln!(
                io::stderr(),
                "note: backups of your files remain in {}",
                escape_path(&directory)
            );
        }
    }
    if HAS_PRESERVED_FILE.swap(false, Ordering::SeqCst) {
        _ = writeln!(
            io::stderr(),
            "note: files that changed during a run were moved to {CHANGED_DIRECTORY}"
        );
    }
}

/// Returns whether `path` exists. A dangling symlink counts as existing.
pub fn path_exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Returns the path of `path`'s backup in the sibling `BACKUP_DIRECTORY`.
pub fn build_backup_path(path: &Path) -> PathBuf {
    path.with_file_name(BACKUP_DIRECTORY).join(path.file_name().unwrap_or_default())
}

pub fn move_to_backup(path: &Path) -> Result<()> {
    let backup_path = build_backup_path(path);
    ensure!(
        !path_exists(&backup_path),
        "cannot back up {}: {} already exists",
        escape_path(path),
        escape_path(&backup_path)
    );
    fs::rename(path, backup_path).with_context(|| format!("cannot back up {}", escape_path(path)))
}

/// Moves the backup to `path`. An existing file at `path` is first moved to `CHANGED_DIRECTORY`.
pub fn restore_from_backup(path: &Path) -> Result<()> {
    let backup_path = build_backup_path(path);
    let preserve_result =
        if path_exists(path) { preserve_changed_file(path, path) } else { Ok(()) };
    let restore_result = preserve_result.and_then(|()| fs::rename(&backup_path, path));
    restore_result.with_context(|| format!("cannot restore {}", escape_path(&backup_path)))
}

/// Deletes `path` if its contents equal `contents`, and otherwise moves it to `CHANGED_DIRECTORY`.
pub fn remove_if_unchanged(path: &Path, contents: &[u8]) -> Result<()> {
    // Rename first, so that an editor can't write to the file between comparison and deletion.
    let temporary_path = build_backup_path(path).with_added_extension("new");
    let remove_result = fs::rename(path, &temporary_path).and_then(|()| {
        let metadata = temporary_path.symlink_metadata()?;
        let has_same_length = metadata.is_file() && metadata.len() == contents.len() as u64;
        if has_same_length && fs::read(&temporary_path).is_ok_and(|bytes| bytes == contents) {
            fs::remove_file(&temporary_path)
        } else {
            preserve_changed_file(&temporary_path, path)
        }
    });
    remove_result.with_context(|| format!("cannot remove {}", escape_path(path)))
}

/// Moves `path` to [`CHANGED_DIRECTORY`]. The new name is `original_path`'s file name with a unique
/// `.bak` suffix, which case discovery ignores.
fn preserve_changed_file(path: &Path, original_path: &Path) -> io::Result<()> {
    fs::create_dir_all(CHANGED_DIRECTORY)?;
    HAS_PRESERVED_FILE.store(true, Ordering::SeqCst);
    let name_prefix = format!("{}.", original_path.file_name().unwrap_or_default().display());
    let placeholder_file = tempfile::Builder::new()
        .prefix(&name_prefix)
        .suffix(".bak")
        .tempfile_in(CHANGED_DIRECTORY)?;
    let destination_path = placeholder_file.path().to_owned();
    placeholder_file.close()?;
    // `rename` fails if a script's directory is on another file system, so fall back to copying.
    fs::rename(path, &destination_path)
        .or_else(|_| fs::copy(path, &destination_path).and_then(|_| fs::remove_file(path)))
}
