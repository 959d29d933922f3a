//! Excludes the files of Kattis and Polygon packages that are named like cases but are not cases.
//!
//! ```text
//! Kattis                         Polygon
//!   problem.yaml                   problem.xml
//!   data/sample/**/*.{in,ans}      tests/**
//!   data/secret/**/*.{in,ans}
//! ```
//!
//! The rules of the innermost enclosing package determine whether a file is excluded, even if the
//! package's manifest is outside the suite. An excluded directory is an ordinary suite if the user
//! specifies it directly.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::{DiscoveryOptions, listing};
use crate::harness::files::format_read_error;

const KATTIS_MANIFEST: &str = "problem.yaml";
const POLYGON_MANIFEST: &str = "problem.xml";

/// The position of a directory in a package.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DirectoryKind {
    /// Outside any package, or within Polygon's `tests`. Any file may belong to a case.
    Ordinary,
    KattisRoot,
    KattisData,
    /// Within `data/sample` or `data/secret`.
    KattisCases,
    PolygonRoot,
    /// Any other directory of a package.
    Excluded,
}

/// Returns the `files` in the directory `root` that may belong to a case. `files` are relative to
/// `root`.
pub fn exclude_non_case_files<'a>(
    root: &Path,
    files: &[&'a Path],
    options: DiscoveryOptions,
) -> Result<Vec<&'a Path>> {
    let mut kinds = HashMap::from([(Path::new(""), classify_suite_root(root)?)]);
    let mut case_files = Vec::new();
    for &file in files {
        let directory = file.parent().unwrap_or(Path::new(""));
        let kind = classify_subdirectory(root, directory, &mut kinds)?;
        if kind == DirectoryKind::Ordinary
            || (kind == DirectoryKind::KattisCases
                && is_kattis_case_file(&root.join(file), options))
        {
            case_files.push(file);
        }
    }
    Ok(case_files)
}

/// Returns whether the absolute path `file` is the input of a case in a Kattis package.
pub fn is_kattis_case_input(file: &Path) -> Result<bool> {
    let directory_kind = classify_suite_root(file.parent().unwrap_or(file))?;
    Ok(directory_kind == DirectoryKind::KattisCases && file.extension() == Some("in".as_ref()))
}

/// Returns whether `file`, in a Kattis directory of cases, is an input or an answer.
pub fn is_kattis_case_file(file: &Path, options: DiscoveryOptions) -> bool {
    file.extension().is_some_and(|extension| extension == "in" || extension == "ans")
        || options.is_in_marked_pair(file)
}

/// Classifies `root` by its path as written, or else by its path with symlinks resolved. The result
/// is never `Excluded`.
fn classify_suite_root(root: &Path) -> Result<DirectoryKind> {
    let resolved_root = root.canonicalize().with_context(|| format_read_error(root))?;
    for path in [listing::to_absolute_path(root)?, resolved_root] {
        match classify_absolute_path(&path) {
            DirectoryKind::Ordinary | DirectoryKind::Excluded => {}
            kind => return Ok(kind),
        }
    }
    Ok(DirectoryKind::Ordinary)
}

fn classify_absolute_path(directory: &Path) -> DirectoryKind {
    let parent_kind = directory.parent().map_or(DirectoryKind::Ordinary, classify_absolute_path);
    classify_child(parent_kind, directory)
}

/// Classifies `directory`, which is relative to `root`. `kinds` caches the results, and must
/// contain the empty path.
fn classify_subdirectory<'a>(
    root: &Path,
    directory: &'a Path,
    kinds: &mut HashMap<&'a Path, DirectoryKind>,
) -> Result<DirectoryKind> {
    if let Some(&kind) = kinds.get(directory) {
        return Ok(kind);
    }
    let parent = directory.parent().unwrap_or(Path::new(""));
    let parent_kind = classify_subdirectory(root, parent, kinds)?;
    let path = root.join(directory);
    let kind = if parent_kind == DirectoryKind::Ordinary && path.is_symlink() {
        classify_suite_root(&path)?
    } else {
        classify_child(parent_kind, &path)
    };
    kinds.insert(directory, kind);
    Ok(kind)
}

fn classify_child(parent_kind: DirectoryKind, directory: &Path) -> DirectoryKind {
    // Other judges also use `problem.yaml`, so require a `data` directory.
    if directory.join(KATTIS_MANIFEST).is_file() && directory.join("data").is_dir() {
        return DirectoryKind::KattisRoot;
    }
    if directory.join(POLYGON_MANIFEST).is_file() {
        return DirectoryKind::PolygonRoot;
    }
    let name = directory.file_name().unwrap_or_default().to_string_lossy();
    match (parent_kind, &*name) {
        (DirectoryKind::Ordinary, _) | (DirectoryKind::PolygonRoot, "tests") => {
            DirectoryKind::Ordinary
        }
        (DirectoryKind::KattisRoot, "data") => DirectoryKind::KattisData,
        (DirectoryKind::KattisData, "sample" | "secret") => DirectoryKind::KattisCases,
        // A `NAME.files` directory contains only the auxiliary files of the case NAME.
        (DirectoryKind::KattisCases, _) if !name.ends_with(".files") => DirectoryKind::KattisCases,
        _ => DirectoryKind::Excluded,
    }
}
