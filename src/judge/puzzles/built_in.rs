//! Loads the built-in suites: the judged cases in `cases/`, and the generated `maze-new` cases.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::{MAZE_NEW, maze};
use crate::harness::suite::{self, Content, Suite, SuiteCase};

pub fn load_built_in_suite(name: &str) -> Result<Suite> {
    let mut cases = if name == MAZE_NEW { maze::list_cases() } else { load_puzzle_cases(name)? };
    ensure!(!cases.is_empty(), "{name} has no judged case");
    suite::sort_cases(&mut cases);
    Ok(Suite { cases, ..Suite::default() })
}

fn load_puzzle_cases(puzzle_name: &str) -> Result<Vec<SuiteCase>> {
    let files = load_case_files()?;
    let mut cases = Vec::new();
    for (path, input) in &files {
        let Some(path_stem) = path.strip_suffix(".in") else { continue };
        let Some(name) = path_stem.strip_prefix(&format!("{puzzle_name}/")) else { continue };
        let get_sidecar_file = |extension| files.get(&format!("{path_stem}.{extension}")).cloned();
        // `cargo xtask check-limits` reports a case that has no expected output.
        if let expected @ Some(_) = get_sidecar_file("out") {
            cases.push(SuiteCase {
                expected,
                note: get_sidecar_file("md"),
                ..SuiteCase::from_name(name, input.clone())
            });
        }
    }
    Ok(cases)
}

/// Returns the files that `build.rs` embedded in the binary, keyed by path relative to `cases/`.
#[cfg(embedded)]
fn load_case_files() -> Result<BTreeMap<String, Content>> {
    static EMBEDDED_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
    Ok(EMBEDDED_FILES.iter().map(|&(path, bytes)| (path.into(), bytes.to_vec().into())).collect())
}

/// Returns the judged files in `cases/`, which a debug build reads from disk. The run-time value of
/// `CARGO_MANIFEST_DIR` takes precedence over the compile-time value.
#[cfg(not(embedded))]
fn load_case_files() -> Result<BTreeMap<String, Content>> {
    use crate::harness::files::{escape_path, to_slash_path};
    use crate::harness::tree;

    let manifest_directory =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let cases_directory = std::path::Path::new(&manifest_directory).join("cases");
    ensure!(
        cases_directory.is_dir(),
        "directory {} doesn't exist: use a release build, which embeds the cases",
        escape_path(&cases_directory)
    );
    let paths = tree::list_judged_files(&cases_directory)?.into_iter();
    Ok(paths
        .map(|path| (to_slash_path(&path), Content::File(cases_directory.join(path))))
        .collect())
}
