//! The paths of a saved case's files, and the relative paths in its record.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use crate::harness::files::to_slash_path;

/// The components of a file's absolute path, whose directory has no symlinks.
pub type ResolvedPath = Vec<String>;

/// The paths of the files of one saved case.
pub struct SavedPaths {
    pub input: PathBuf,
    pub expected: PathBuf,
    pub actual: PathBuf,
    pub stderr: PathBuf,
    pub origin: PathBuf,
}

impl SavedPaths {
    /// Derives the other paths from `input`: replaces the extension `.in`, or else appends one.
    pub fn from_input_path(input: &Path) -> Self {
        let has_input_extension = input.extension().is_some_and(|extension| extension == "in");
        let base_path = if has_input_extension { input.with_extension("") } else { input.into() };
        let [expected, actual, stderr, origin] = ["out", "got", "err", "origin"]
            .map(|extension| base_path.with_added_extension(extension));
        Self { input: input.into(), expected, actual, stderr, origin }
    }
}

pub fn resolve_path(path: &Path) -> io::Result<ResolvedPath> {
    let directory = fs::canonicalize(path::absolute(path)?.with_file_name(""))?;
    let components = directory.iter().chain(path.file_name());
    Ok(components.map(|component| to_slash_path(component.as_ref())).collect())
}

/// Returns the path of `target`, relative to the directory of the file `base`.
pub fn format_relative_path(base: &ResolvedPath, target: &ResolvedPath) -> String {
    let directory = &base[..base.len() - 1];
    let common_count =
        directory.iter().zip(target).take_while(|(left, right)| left == right).count();
    "../".repeat(directory.len() - common_count) + &target[common_count..].join("/")
}

/// The inverse of `format_relative_path`.
pub fn join_relative_path(base: &ResolvedPath, relative_path: &str) -> ResolvedPath {
    let mut path = base[..base.len() - 1].to_vec();
    for component in relative_path.split('/') {
        if component == ".." {
            path.pop();
        } else {
            path.push(component.into());
        }
    }
    path
}
