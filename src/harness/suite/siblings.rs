//! Lists the files that may be paired with one input file, without traversing a directory tree.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::layout::Layout;
use super::substitution::NameIndex;
use crate::harness::files::format_read_error;

/// Returns the files in the directory of `input`, and in each directory that may contain its
/// answer. `input` and the results are absolute paths.
pub fn list_sibling_files(input: &Path, layouts: &[Layout]) -> Result<Vec<PathBuf>> {
    let input_directory = input.parent().unwrap_or(input);
    let mut directories = if layouts.is_empty() {
        list_substituted_directories(input_directory)
    } else {
        layouts.iter().filter_map(|layout| layout.derive_answer_directory(input)).collect()
    };
    directories.push(input_directory.to_owned());
    directories.sort();
    directories.dedup();

    let mut files = Vec::new();
    for directory in directories.iter().filter(|directory| directory.is_dir()) {
        files.extend(list_entries(directory)?.into_iter().filter(|path| !path.is_dir()));
    }
    files.sort();
    Ok(files)
}

/// Returns `directory`, and the paths that result from replacing input keywords in its components.
fn list_substituted_directories(directory: &Path) -> Vec<PathBuf> {
    let (Some(parent), Some(name)) = (directory.parent(), directory.file_name()) else {
        return vec![directory.to_owned()];
    };
    let mut directories = Vec::new();
    for parent in list_substituted_directories(parent) {
        directories.push(parent.join(name));
        // An ancestor, such as `/home`, may permit traversal but not listing.
        let entries = list_entries(&parent).unwrap_or_default();
        let mut index = NameIndex::default();
        for entry in &entries {
            index.insert_path(entry.file_name().unwrap_or_default().as_ref(), entry);
        }
        directories
            .extend(index.find_substituted_paths(name.as_ref()).into_iter().map(Path::to_owned));
    }
    directories
}

fn list_entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(directory)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    entries.with_context(|| format_read_error(directory))
}
