//! Validation of case names and file names.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridgold::harness::files::escape_path;
use gridgold::harness::tree::{EntryKind, TreeEntry};

use crate::CaseTree;

/// The maximum length of one path component in a new case's name.
const MAX_COMPONENT_BYTES: usize = 100;

/// Returns whether `name` is a valid file or directory name on Windows, which reserves device
/// names even with an extension, as in `con.in`.
pub fn is_valid_windows_name(name: &str) -> bool {
    let stem = strip_extensions(name).trim_end().to_lowercase();
    let is_device = match stem.split_at_checked(3) {
        Some(("con" | "prn" | "aux" | "nul", "")) => true,
        Some(("com" | "lpt", port)) => port.chars().count() == 1 && "0123456789¹²³".contains(port),
        _ => false,
    };
    let is_reserved = |character| r#"<>:"\|?*"#.contains(character);
    !is_device && !name.ends_with([' ', '.']) && !name.contains(is_reserved)
}

/// Returns an error unless `case_name` is a portable relative path inside the `cases` directory.
pub fn validate_case_name(case_name: &str) -> Result<()> {
    let is_allowed = |character: char| character.is_alphanumeric() || "-_ ".contains(character);
    for component in case_name.split('/') {
        let has_valid_characters =
            component.starts_with(char::is_alphanumeric) && component.chars().all(is_allowed);
        ensure!(
            has_valid_characters && component.len() <= MAX_COMPONENT_BYTES,
            "found '{case_name}', expected PUZZLE/CATEGORY/NAME inside cases: each component is a \
             letter or digit, followed by up to {} letters, digits, '-', '_' or spaces",
            MAX_COMPONENT_BYTES - 1
        );
        ensure!(
            is_valid_windows_name(component),
            "found '{component}', expected a file name that is valid on Windows"
        );
    }
    Ok(())
}

/// Returns an error if `case_name` collides on a case-insensitive file system with an entry that
/// isn't in `ignored_paths`, or traverses a symlink, whose target could be outside `tree`.
pub fn check_path_available(
    tree: &CaseTree,
    case_name: &str,
    ignored_paths: &[PathBuf],
) -> Result<()> {
    let case_path = Path::new(case_name);
    let to_lowercase = |path: &Path| escape_path(path).to_lowercase();
    let lowercase_path = to_lowercase(case_path);
    for TreeEntry { path, kind } in tree.list_entries()? {
        if ignored_paths.contains(&path) {
            continue;
        }
        let file_name = escape_path(path.file_name().unwrap_or_default().as_ref());
        let is_conflicting_file = kind != EntryKind::Directory
            && to_lowercase(&path.with_file_name(strip_extensions(&file_name))) == lowercase_path;
        let is_conflicting_ancestor = lowercase_path
            .starts_with(&format!("{}/", to_lowercase(&path)))
            && !(kind == EntryKind::Directory && case_path.starts_with(&path));
        ensure!(
            !is_conflicting_file && !is_conflicting_ancestor,
            "cases/{} already exists",
            escape_path(&path)
        );
    }
    Ok(())
}

/// Returns the prefix of `name` before the first dot.
fn strip_extensions(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}
