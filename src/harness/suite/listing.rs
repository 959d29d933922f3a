//! Lists the files in a suite's directory, and filters out those that cannot belong to a case.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use walkdir::WalkDir;

use crate::harness::files::{escape_path, format_read_error};
use crate::harness::tree::is_editor_artifact;

/// The file name suffixes of our snapshots.
const SNAPSHOT_SUFFIXES: [&str; 2] = [".snap", ".snap.new"];

/// Sorted paths relative to the suite's root.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// Hidden files and directories, backups and generated files, which never belong to a case.
    pub ignored: Vec<PathBuf>,
}

pub fn list_files(root: &Path, sidecar_extensions: &[&str]) -> Result<Listing> {
    let mut listing = Listing::default();
    let mut entries = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
    while let Some(entry) = entries.next() {
        let (path, is_directory) = match &entry {
            Ok(entry) => (entry.path(), entry.file_type().is_dir()),
            // List a dangling symlink as a file. If it belongs to a case, reading it fails later.
            Err(error) => match error.path() {
                Some(link) if link.is_symlink() && !link.exists() => (link, false),
                _ => return Err(convert_walk_error(root, entry.unwrap_err())),
            },
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_generated = SNAPSHOT_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
            || sidecar_extensions
                .iter()
                .any(|extension| path.extension() == Some(extension.as_ref()));
        let path = path.strip_prefix(root)?.to_owned();
        if name.starts_with('.') || (!is_directory && (is_generated || is_editor_artifact(&name))) {
            listing.ignored.push(path);
            if is_directory {
                entries.skip_current_dir();
            }
        } else if !is_directory {
            listing.files.push(path);
        }
    }
    listing.files.sort_by(|first, second| first.as_os_str().cmp(second.as_os_str()));
    listing.ignored.sort();
    Ok(listing)
}

/// Returns an error with the escaped path of `error`, by default `root`, and with its cause.
fn convert_walk_error(root: &Path, error: walkdir::Error) -> anyhow::Error {
    let context = format_read_error(error.path().unwrap_or(root));
    let ancestor = escape_path(error.loop_ancestor().unwrap_or(root));
    // A loop is the only error of walkdir without an I/O error.
    let cause = match error.into_io_error() {
        Some(io_error) => io_error.into(),
        None => anyhow!("symlink loop back to {ancestor}"),
    };
    cause.context(context)
}

/// Returns `path` as an absolute path without `..`. Symlinks after the last `..` keep their names.
pub fn to_absolute_path(path: &Path) -> Result<PathBuf> {
    let absolute_path = std::path::absolute(path).with_context(|| format_read_error(path))?;
    let Some(prefix) = absolute_path.ancestors().find(|ancestor| ancestor.ends_with("..")) else {
        return Ok(absolute_path);
    };
    let resolved_prefix = prefix.canonicalize().with_context(|| format_read_error(path))?;
    Ok(resolved_prefix.join(absolute_path.strip_prefix(prefix)?))
}
