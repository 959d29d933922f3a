//! Converts between the path of a case's file and the name of the case, `PUZZLE/CATEGORY/NAME`.

use std::fs;
use std::path::Path;

use super::files::{escape_path, to_slash_path};

/// The extensions of the files that belong to a case.
pub const CASE_EXTENSIONS: [&str; 5] = ["in", "out", "snap", "snap.new", "md"];

/// Returns the case name in `argument`, which may be the path of a file in `cases_directory`.
pub fn parse_case_name(argument: &str, cases_directory: &Path) -> String {
    let path = to_tree_path(argument, cases_directory);
    strip_extension(&path).unwrap_or(&path).into()
}

/// Converts `argument`, which may be the path of a file in `cases_directory`, to a substring of the
/// selected `.in` paths. With an extension, `seed-1.out` doesn't select `seed-10.in`.
pub fn parse_case_filter(argument: &str, cases_directory: &Path) -> String {
    // A filter without a directory applies to the whole tree, whatever the working directory.
    let path = if argument.contains(['/', '\\']) {
        to_tree_path(argument, cases_directory)
    } else {
        argument.into()
    };
    match strip_extension(&path) {
        Some(case_name) => format!("{case_name}.in"),
        None => path,
    }
}

/// Returns `argument` relative to `cases_directory`, with `/` as the separator. If `argument` leads
/// to no existing directory of the tree, only the prefix `cases/` or `./cases/` is removed.
fn to_tree_path(argument: &str, cases_directory: &Path) -> String {
    let path = argument.replace('\\', "/");
    resolve_tree_path(&path, cases_directory)
        .unwrap_or_else(|| path.trim_prefix("./").trim_prefix("cases/").into())
}

fn resolve_tree_path(path: &str, cases_directory: &Path) -> Option<String> {
    let root = fs::canonicalize(cases_directory).ok()?;
    let (directory, file_name) = path.rsplit_once('/').unwrap_or((".", path));
    let directory = fs::canonicalize(directory).ok()?;
    let relative_directory = to_slash_path(directory.strip_prefix(root).ok()?);
    Some(format!("{relative_directory}/{file_name}").trim_prefix('/').into())
}

/// Removes the extension of a case file from `path`. The extension may be empty, because shell
/// completion stops at the dot, where the names of a case's files start to differ.
fn strip_extension(path: &str) -> Option<&str> {
    let mut extensions = CASE_EXTENSIONS.into_iter().chain([""]);
    extensions.find_map(|extension| path.strip_suffix(extension)?.strip_suffix('.'))
}

/// Formats `path`, which is relative to the `cases` directory, for terminal output.
pub fn format_case_path(path: &Path) -> String {
    format!("cases/{}", escape_path(path))
}

/// Formats `path` as one argument of a suggested shell command.
pub fn quote_path(path: &Path) -> String {
    let escaped_path = escape_path(path);
    shlex::try_quote(&escaped_path).expect("`escape_path` escapes NUL").into()
}
