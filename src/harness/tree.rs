//! The `cases` tree: its categories and its traversal.
//!
//! `build.rs` also includes this file, so it must not depend on other modules of the crate.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use walkdir::WalkDir;

/// The category of a case, which is the second directory level in `cases`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseCategory {
    /// The published examples.
    Official,
    /// Additional cases that satisfy the statement's constraints.
    Extra,
    /// Cases that satisfy the constraints but exceed CodinGame's length limits.
    Large,
    /// Inputs that the solver accepts although the statement leaves their output unspecified.
    Beyond,
    /// Inputs that the solver rejects.
    Invalid,
}

impl CaseCategory {
    /// All categories.
    pub const ALL: [Self; 5] =
        [Self::Official, Self::Extra, Self::Large, Self::Beyond, Self::Invalid];

    /// Parses the category from a `path` of the form `PUZZLE/CATEGORY/...`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.iter().nth(1)?;
        Self::ALL.into_iter().find(|category| name == category.name())
    }

    /// Returns the category's directory name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Official => "official",
            Self::Extra => "extra",
            Self::Large => "large",
            Self::Beyond => "beyond",
            Self::Invalid => "invalid",
        }
    }

    /// Returns whether the judge tests third-party programs against this category.
    pub fn is_judged(self) -> bool {
        matches!(self, Self::Official | Self::Extra | Self::Large)
    }
}

impl fmt::Display for CaseCategory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A file, directory or symlink in the tree.
pub struct TreeEntry {
    /// The path relative to the tree's root.
    pub path: PathBuf,
    /// The entry's type.
    pub kind: EntryKind,
}

/// The type of a [`TreeEntry`], as the case runner classifies it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    /// A directory, excluding symlinks to directories.
    Directory,
    /// A regular file that the case runner discovers.
    File,
    /// A symlink, a hidden file, or a file whose path isn't valid UTF-8.
    Skipped,
}

/// Returns the sorted entries below `cases_directory`, excluding editor artifacts. Returns an empty
/// list if the directory doesn't exist.
pub fn list_entries(cases_directory: &Path) -> io::Result<Vec<TreeEntry>> {
    let mut entries = Vec::new();
    if let Ok(false) = cases_directory.try_exists() {
        return Ok(entries);
    }
    for entry in WalkDir::new(cases_directory).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        if is_editor_artifact(&entry.file_name().to_string_lossy()) {
            continue;
        }
        let path = entry.path().strip_prefix(cases_directory).map_err(io::Error::other)?;
        let is_visible = path.iter().all(|component| {
            component.to_str().is_some_and(|component| !component.starts_with('.'))
        });
        let kind = if entry.file_type().is_dir() {
            EntryKind::Directory
        } else if entry.file_type().is_file() && is_visible {
            EntryKind::File
        } else {
            EntryKind::Skipped
        };
        entries.push(TreeEntry { path: path.to_owned(), kind });
    }
    Ok(entries)
}

/// Returns the path of each `.in` file, relative to `cases_directory`.
pub fn list_inputs(cases_directory: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = list_entries(cases_directory)?.into_iter();
    Ok(entries.filter(is_input_file).map(|entry| entry.path).collect())
}

fn is_input_file(TreeEntry { path, kind }: &TreeEntry) -> bool {
    *kind == EntryKind::File && path.extension().is_some_and(|extension| extension == "in")
}

/// Returns the relative paths of the `.in`, `.out` and `.md` files of the judged cases. A case
/// outside `official` is judged only if it has a snapshot: without one, it is an open bug report.
pub fn list_judged_files(cases_directory: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = list_entries(cases_directory)?;
    let existing_paths: HashSet<&PathBuf> = entries
        .iter()
        .filter(|entry| entry.kind != EntryKind::Directory)
        .map(|entry| &entry.path)
        .collect();
    let mut file_paths = Vec::new();
    for TreeEntry { path: input_path, .. } in entries.iter().filter(|entry| is_input_file(entry)) {
        let Some(category) = CaseCategory::from_path(input_path) else { continue };
        let is_confirmed = category == CaseCategory::Official
            || existing_paths.contains(&input_path.with_extension("snap"));
        if category.is_judged() && is_confirmed {
            file_paths
                .extend(["in", "out", "md"].map(|extension| input_path.with_extension(extension)));
        }
    }
    file_paths.retain(|path| existing_paths.contains(path));
    Ok(file_paths)
}

/// Returns whether `name` is a lock, swap, backup or metadata file of an editor or a file manager.
pub fn is_editor_artifact(name: &str) -> bool {
    const FILE_NAMES: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];
    const PREFIXES: [&str; 2] = ["._", ".#"];
    const SUFFIXES: [&str; 8] = ["~", "#", ".bak", ".orig", ".swp", ".swo", ".swx", ".kate-swp"];
    FILE_NAMES.contains(&name)
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}
