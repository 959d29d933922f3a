//! Atomic file output: each file is written to a temporary path and then renamed.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tempfile::TempPath;

use super::escape_path;
use super::input::InputFile;
use crate::harness::interrupt::{self, CleanupPhase};

/// The paths of the temporary files that may still exist.
static TEMPORARY_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn lock_temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes all temporary files before the process exits. `TEMPORARY_PATHS` stays locked, so later
/// attempts to create or commit a file block.
fn remove_temporary_files() {
    let paths = lock_temporary_paths();
    for path in paths.iter() {
        _ = fs::remove_file(path);
    }
    std::mem::forget(paths);
}

/// Writes the file at `path` atomically with `write_contents`.
pub fn write_file(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut outputs = OutputFiles::default();
    outputs.stage_file(path, write_contents)?;
    outputs.commit()
}

/// A set of output files that are renamed to their destinations only after all are written.
#[derive(Default)]
pub struct OutputFiles<'a> {
    input: Option<&'a InputFile>,
    staged_files: Vec<StagedFile>,
}

struct StagedFile {
    temporary_path: TempPath,
    destination: PathBuf,
    may_replace: bool,
}

impl<'a> OutputFiles<'a> {
    /// Creates an empty set that rejects `input` as a destination.
    pub fn with_protected_input(input: &'a InputFile) -> Self {
        Self { input: Some(input), staged_files: Vec::new() }
    }

    /// Writes a temporary file with `write_contents`. [`Self::commit`] renames it to `path`.
    pub fn stage_file(
        &mut self,
        path: &Path,
        write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let result = self.open_file(path).and_then(|file| {
            let mut writer = BufWriter::new(file);
            write_contents(&mut writer)?;
            Ok(writer.flush()?)
        });
        result.with_context(|| format!("cannot write {}", escape_path(path)))
    }

    /// Writes `bytes` to a temporary file. [`Self::commit`] renames it to `path`, and fails if
    /// `path` exists.
    pub fn stage_new_file(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.stage_file(path, |writer| writer.write_all(bytes))?;
        if let Some(staged_file) = self.staged_files.last_mut() {
            staged_file.may_replace = false;
        }
        Ok(())
    }

    /// Renames each temporary file to its destination.
    pub fn commit(self) -> Result<()> {
        let _cleanup_guard = lock_temporary_paths();
        for StagedFile { temporary_path, destination, may_replace } in self.staged_files {
            let result = if may_replace {
                temporary_path.persist(&destination)
            } else {
                temporary_path.persist_noclobber(&destination)
            };
            result
                .map_err(|persist_error| persist_error.error)
                .with_context(|| format!("cannot write {}", escape_path(&destination)))?;
        }
        Ok(())
    }

    /// Creates the temporary file for `path`, or opens `path` directly if it is a device or a pipe.
    fn open_file(&mut self, path: &Path) -> Result<File> {
        ensure!(path != Path::new("-"), "an output requires a file path, not '-'");
        let existing_metadata = fs::metadata(path).ok();
        if let Some(existing_metadata) = &existing_metadata {
            ensure!(!existing_metadata.is_dir(), "the path is a directory");
            if !existing_metadata.is_file() {
                // A device or a pipe can't be replaced, only written to.
                return Ok(File::options().write(true).open(path)?);
            }
            self.check_replaceable(path, existing_metadata)?;
        }

        let (directory, destination) = resolve_destination(path)?;
        let is_duplicate =
            self.staged_files.iter().any(|staged_file| staged_file.destination == destination);
        ensure!(!is_duplicate, "two outputs have the same path");

        interrupt::register_cleanup(
            CleanupPhase::Files,
            "temporary files",
            remove_temporary_files,
        )?;
        let mut temporary_paths = lock_temporary_paths();
        let temporary_file =
            tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
        let (file, temporary_path) = temporary_file.into_parts();
        temporary_paths.push(temporary_path.to_path_buf());
        self.staged_files.push(StagedFile { temporary_path, destination, may_replace: true });
        if let Some(existing_metadata) = existing_metadata {
            file.set_permissions(existing_metadata.permissions())?;
        }
        Ok(file)
    }

    fn check_replaceable(&self, path: &Path, existing_metadata: &Metadata) -> Result<()> {
        ensure!(!existing_metadata.permissions().readonly(), "the file is read-only");
        let handle = Handle::from_path(path)?;
        if let Some(input) = self.input {
            ensure!(!input.is_same_file(&handle), "the output would overwrite the input file");
        }
        for stream in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            ensure!(stream != handle, "stdout or stderr is redirected to this file");
        }
        Ok(())
    }
}

/// Returns the parent directory and the absolute form of `path`, with symlinks resolved, so that a
/// rename replaces a symlink's target and not the symlink.
fn resolve_destination(path: &Path) -> Result<(PathBuf, PathBuf)> {
    let path_text = path.to_string_lossy();
    let last_component = path_text.rsplit(path::is_separator).next().unwrap_or_default();
    ensure!(!["", "."].contains(&last_component), "the path names a directory, not a file");

    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let (Some(directory), Some(file_name)) = (path.parent(), path.file_name()) else {
        bail!("the path has no file name");
    };
    let directory = directory.canonicalize()?;
    let path = directory.join(file_name);
    Ok((directory, path))
}
