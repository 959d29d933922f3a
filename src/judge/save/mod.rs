//! `--save`: writes a failing case, for use with a debugger or `judge DIR`.
//!
//! Each saved case has a record of its originals and its checksums. The record identifies the files
//! that may be replaced, and the copies that a suite's run skips.

mod origin;
mod paths;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
pub use origin::remove_saved_copies;
use origin::{Origin, list_originals};
use paths::{ResolvedPath, SavedPaths, resolve_path};

use super::case::Case;
use super::evaluator::Evaluation;
use crate::harness::files::{OutputFiles, escape_path};
use crate::harness::suite::SuiteCase;

/// The extensions of the saved files that are neither an input nor an expected output. Suite
/// discovery recognizes a saved case by the first of them.
pub const SIDECAR_EXTENSIONS: [&str; 3] = ["got", "err", "origin"];

/// The maximum length of a file stem. Most file systems allow 255 bytes, including the extension.
const MAX_STEM_BYTES: usize = 200;

/// The destination of one saved case.
pub struct SavedFiles {
    paths: SavedPaths,
    originals: Vec<ResolvedPath>,
}

/// Maps each case's path in the suite to the files in which the case is saved.
pub struct CaseSaver(HashMap<String, SavedFiles>);

impl SavedFiles {
    /// Returns the destination for a generated input, which is saved as the file `input`.
    pub fn from_input_path(input: &Path) -> Result<Self> {
        let directory = std::path::absolute(input)?.with_file_name("");
        let is_file_name = !input.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            is_file_name,
            "cannot write {}: the path names a directory, not a file",
            escape_path(input)
        );
        check_writable(&directory)
            .with_context(|| format!("cannot write {}", escape_path(input)))?;
        let paths = SavedPaths::from_input_path(input);
        // If `sol.in` exists, `sol.out` and `sol.origin` belong to it rather than to `sol`.
        let conflicting_path = paths.origin.with_extension("in");
        ensure!(
            conflicting_path == input || !conflicting_path.exists(),
            "--save would overwrite the files of the case {}: use another path",
            escape_path(&conflicting_path)
        );
        Ok(Self { paths, originals: Vec::new() })
    }

    pub fn input_path(&self) -> &Path {
        &self.paths.input
    }

    /// Fails if saving `case` would overwrite a user's file. `case` is `None` if not yet known.
    pub fn check_replaceable(&self, case: Option<&Case>) -> Result<()> {
        let SavedPaths { input, expected, actual, stderr, origin } = &self.paths;
        let mut existing_paths = Vec::new();
        for path in [input, expected, actual, stderr, origin] {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            let escaped_path = escape_path(path);
            ensure!(
                metadata.is_file(),
                "--save would overwrite {escaped_path}, which is not a regular file"
            );
            existing_paths.push(escaped_path);
        }
        ensure!(
            existing_paths.is_empty()
                || Origin::read_if_unedited(&self.paths).is_some()
                || case.is_some_and(|case| self.contains_unrecorded_run(case)),
            "--save would overwrite {}, not recognized as an unedited saved case: \
             delete the files or use another path",
            existing_paths.join(", ")
        );
        Ok(())
    }

    /// Fails if the input's path differs from the original's only in letter case, as `1.in` does
    /// from `1.IN`. Keywords are case-insensitive, so the suite's pairing would become ambiguous.
    fn check_distinct_from_original(&self) -> Result<()> {
        let to_lowercase = |path: &ResolvedPath| path.last().map(|name| name.to_lowercase());
        if let (Ok(input), Some(original)) =
            (resolve_path(&self.paths.input), self.originals.first())
        {
            let is_same_directory = input[..input.len() - 1] == original[..original.len() - 1];
            ensure!(
                input == *original
                    || !is_same_directory
                    || to_lowercase(&input) != to_lowercase(original),
                "--save would write {}, which differs from the original only in letter case: \
                 use another directory",
                escape_path(&self.paths.input)
            );
        }
        Ok(())
    }

    /// Returns whether the files contain `case` and the outputs of a run, but no record.
    fn contains_unrecorded_run(&self, case: &Case) -> bool {
        let SavedPaths { input, actual, stderr, origin, .. } = &self.paths;
        [input, actual, stderr].iter().all(|path| path.exists())
            && !origin.exists()
            && Origin::new(Vec::new(), case).matches_files(&self.paths)
    }

    /// Writes the files of `case` under temporary names, then renames them one at a time.
    pub fn write_case(&self, case: &Case, evaluation: &Evaluation) -> Result<()> {
        self.check_replaceable(Some(case))?;
        let Self { paths, originals } = self;
        let directory = paths.input.with_file_name("");
        let resolved_input = fs::create_dir_all(&directory)
            .and_then(|()| resolve_path(&paths.input))
            .with_context(|| format!("cannot write to {}", escape_path(&directory)))?;
        // A saved case may be saved onto itself.
        let originals = originals.iter().filter(|&original| *original != resolved_input);
        let record = Origin::new(originals.cloned().collect(), case).format_record(&resolved_input);

        let Evaluation { run, output_file, .. } = evaluation;
        let mut outputs = OutputFiles::default();
        let mut actual = &run.stdout;
        if let Some(expected) = &case.expected {
            outputs.stage_file(&paths.expected, |writer| writer.write_all(expected))?;
        } else {
            // Multiple outputs are correct, and only the required output file is judged.
            actual = output_file.as_ref().unwrap_or(actual);
            remove_if_present(&paths.expected)?;
        }
        outputs.stage_file(&paths.actual, |writer| writer.write_all(actual))?;
        outputs.stage_file(&paths.input, |writer| writer.write_all(&case.input))?;
        outputs.stage_file(&paths.stderr, |writer| writer.write_all(&run.stderr))?;
        outputs.stage_file(&paths.origin, |writer| writer.write_all(record.as_bytes()))?;
        outputs.commit()
    }
}

impl CaseSaver {
    /// Assigns paths to `suite_cases`. Fails if any file would be written outside `directory`.
    pub fn new(directory: &Path, suite_cases: &[&SuiteCase]) -> Result<Self> {
        let absolute_directory = std::path::absolute(directory)?;
        let existing_ancestor = absolute_directory
            .ancestors()
            .find(|path| path.exists())
            .unwrap_or(&absolute_directory);
        check_writable(existing_ancestor)
            .with_context(|| format!("cannot write to {}", escape_path(directory)))?;

        let mut files_by_case_path = HashMap::new();
        let mut request_counts = HashMap::new();
        for suite_case in suite_cases {
            let mut components: Vec<String> =
                suite_case.name.split('/').map(sanitize_file_name).collect();
            let name = components.pop().unwrap_or_default();
            let mut case_directory = directory.to_owned();
            for component in components {
                case_directory.push(component);
                let is_conflicting =
                    case_directory.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir());
                ensure!(
                    !is_conflicting,
                    "--save requires {} to be a directory",
                    escape_path(&case_directory)
                );
            }
            let base_path = allocate_unique_path(&mut request_counts, &case_directory, &name);
            let paths = SavedPaths::from_input_path(&base_path.with_added_extension("in"));
            let saved_files = SavedFiles { paths, originals: list_originals(suite_case) };
            saved_files.check_distinct_from_original()?;
            files_by_case_path.insert(suite_case.path.clone(), saved_files);
        }
        Ok(Self(files_by_case_path))
    }

    pub fn get_files(&self, case_path: &str) -> &SavedFiles {
        &self.0[case_path]
    }
}

fn remove_if_present(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", escape_path(path)))?;
    }
    Ok(())
}

/// Returns `directory/name`, with a numeric suffix if that path is already allocated, ignoring
/// letter case. `request_counts` maps each lowercase path to the number of requests for it.
fn allocate_unique_path(
    request_counts: &mut HashMap<String, usize>,
    directory: &Path,
    name: &str,
) -> PathBuf {
    let path = directory.join(name);
    let request_count = request_counts.entry(escape_path(&path).to_lowercase()).or_default();
    *request_count += 1;
    match *request_count {
        1 => path,
        suffix => allocate_unique_path(request_counts, directory, &format!("{name}-{suffix}")),
    }
}

fn check_writable(directory: &Path) -> io::Result<()> {
    tempfile::tempfile_in(directory).map(drop)
}

/// Converts `component` of a case name to a file name that has only portable characters, and is
/// neither hidden nor `..`.
fn sanitize_file_name(component: &str) -> String {
    let mut name = component.replace(
        |character: char| character.is_control() || r#"\:*?"<>|"#.contains(character),
        "_",
    );
    while name.len() > MAX_STEM_BYTES {
        name.pop();
    }
    if name.is_empty() || name.starts_with('.') {
        name.insert(0, '_');
    }
    if name.ends_with(['.', ' ']) {
        name.push('_');
    }
    name
}
