//! Applies the file changes that a task planned. If one fails, the earlier ones are reverted.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use anyhow::{Context, Result};
use gridgold::harness::case_path::format_case_path;
use gridgold::harness::files::{self, OutputFiles, escape_path};
use tempfile::NamedTempFile;

/// A change to one file. Each path is relative to the `cases` directory.
pub enum FileChange {
    /// Writes a file that must not exist.
    Create(PathBuf, Vec<u8>),
    /// Writes a file, and replaces it if it exists.
    Write(PathBuf, Vec<u8>),
    Rename {
        source: PathBuf,
        destination: PathBuf,
    },
    Remove(PathBuf),
}

/// Applies `changes` in order, and returns a report line for each.
pub fn apply_changes(cases_root: &Path, changes: &[FileChange]) -> Result<String> {
    let mut inverse_changes = Vec::new();
    for change in changes {
        match change.apply_to(cases_root) {
            Ok(inverse_change) => inverse_changes.push(inverse_change),
            Err(error) => {
                for inverse_change in inverse_changes.iter().rev() {
                    inverse_change.apply_to(cases_root).with_context(|| {
                        format!("{error:#}; reverting the earlier changes also failed")
                    })?;
                }
                return Err(error.context("no file was changed"));
            }
        }
    }
    Ok(changes.iter().map(|change| format!("{change}\n")).collect())
}

impl FileChange {
    /// Applies the change, and returns the change that reverts it.
    fn apply_to(&self, cases_root: &Path) -> Result<Self> {
        match self {
            Self::Create(path, contents) => {
                create_parent_directory(cases_root, path)?;
                let mut output_files = OutputFiles::default();
                output_files.stage_new_file(&cases_root.join(path), contents)?;
                output_files.commit()?;
                Ok(Self::Remove(path.clone()))
            }
            Self::Write(path, contents) => {
                let inverse_change = plan_restoration(cases_root, path)?;
                create_parent_directory(cases_root, path)?;
                files::write_file(&cases_root.join(path), |writer| writer.write_all(contents))?;
                Ok(inverse_change)
            }
            Self::Rename { source, destination } => {
                create_parent_directory(cases_root, destination)?;
                rename_file(&cases_root.join(source), &cases_root.join(destination)).with_context(
                    || {
                        let [source, destination] =
                            [source, destination].map(|path| format_case_path(path));
                        format!("cannot move {source} to {destination}")
                    },
                )?;
                remove_empty_ancestors(cases_root, source);
                Ok(Self::Rename { source: destination.clone(), destination: source.clone() })
            }
            Self::Remove(path) => {
                let inverse_change = plan_restoration(cases_root, path)?;
                fs::remove_file(cases_root.join(path))
                    .with_context(|| format!("cannot remove {}", format_case_path(path)))?;
                remove_empty_ancestors(cases_root, path);
                Ok(inverse_change)
            }
        }
    }
}

/// Formats the report line of an applied change.
impl fmt::Display for FileChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Create(path, _) | Self::Write(path, _) => {
                write!(f, "wrote {}", format_case_path(path))
            }
            Self::Rename { source, destination } => {
                write!(f, "moved {} to {}", format_case_path(source), format_case_path(destination))
            }
            Self::Remove(path) => write!(f, "removed {}", format_case_path(path)),
        }
    }
}

/// Renames `source` to `destination`. Some case-insensitive file systems ignore a rename that changes
/// only the letter case, so that rename uses an intermediate name, and is not atomic.
fn rename_file(source: &Path, destination: &Path) -> io::Result<()> {
    if escape_path(source).to_lowercase() != escape_path(destination).to_lowercase() {
        return fs::rename(source, destination);
    }
    // A `TempPath` deletes its file when it is dropped, so it must never refer to a case's file.
    let intermediate_path =
        NamedTempFile::new_in(destination.with_file_name(""))?.into_temp_path().keep()?;
    fs::rename(source, &intermediate_path)
        .inspect_err(|_| _ = fs::remove_file(&intermediate_path))?;
    fs::rename(&intermediate_path, destination)
        .or_else(|error| fs::rename(&intermediate_path, source).and(Err(error)))
}

/// Returns the change that restores the current state of `path`.
fn plan_restoration(cases_root: &Path, path: &Path) -> Result<FileChange> {
    match fs::read(cases_root.join(path)) {
        Ok(contents) => Ok(FileChange::Write(path.into(), contents)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Ok(FileChange::Remove(path.into()))
        }
        Err(error) => Err(error).context(format!("cannot read {}", format_case_path(path))),
    }
}

fn create_parent_directory(cases_root: &Path, path: &Path) -> Result<()> {
    let directory = path.with_file_name("");
    fs::create_dir_all(cases_root.join(&directory))
        .with_context(|| format!("cannot create {}", format_case_path(&directory)))
}

/// Removes the directories below `cases_root` that contained only `path`, as Git does.
fn remove_empty_ancestors(cases_root: &Path, path: &Path) {
    for directory in path.ancestors().skip(1) {
        if directory.is_empty() || fs::remove_dir(cases_root.join(directory)).is_err() {
            break;
        }
    }
}
