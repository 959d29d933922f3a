//! Reads a suite from a directory tree, with any depth and any combination of layouts.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::layout::{self, Layout};
use super::pairing::Ambiguity;
use super::{
    Content, DiscoveryOptions, Suite, SuiteCase, SuiteError, is_archive, listing, package, pairing,
};
use crate::harness::files::{escape_path, normalize_line_endings, to_slash_path};

/// The extensions of the sidecar files that our case tree stores next to a `.in` file.
const CASE_TREE_SIDECAR_EXTENSIONS: [&str; 2] = ["snap", "md"];
pub const NO_ANSWER_MESSAGE: &str = "has no expected output file";

pub fn read_suite(root: &Path, options: DiscoveryOptions) -> Result<Suite> {
    let listing = listing::list_files(root, options.sidecar_extensions)?;
    // An archive is paired under its extracted path, unless a file with that path exists.
    let mut archives: HashMap<PathBuf, &Path> = HashMap::new();
    let mut pairing_paths = listing.files.clone();
    for (pairing_path, file) in pairing_paths.iter_mut().zip(&listing.files) {
        if is_archive(file) && !root.join(file.with_extension("")).is_file() {
            pairing_path.set_extension("");
            archives.insert(pairing_path.clone(), file);
        }
    }
    let candidate_paths = Vec::from_iter(pairing_paths.iter().map(PathBuf::as_path));
    let pairing = if options.layouts.is_empty() {
        let case_paths = package::exclude_non_case_files(root, &candidate_paths, options)?;
        pairing::pair_files(&case_paths, options.are_answers_optional)
    } else {
        layout::pair_files(&candidate_paths, options.layouts)
    };

    let mut suite = Suite::default();
    let mut used_paths: HashSet<&OsStr> = HashSet::with_capacity(pairing_paths.len());
    for &(input, ref answers) in &pairing.inputs {
        let case_files = [&[input], &answers[..]].concat();
        if let Some(file) = case_files.iter().find_map(|&pairing_path| archives.get(pairing_path)) {
            suite.errors.push(create_error(file, super::ARCHIVE_MESSAGE));
        } else if answers.is_empty() && !options.are_answers_optional {
            if options.is_in_marked_pair(&root.join(input)) {
                continue;
            }
            suite.errors.push(create_error(input, NO_ANSWER_MESSAGE));
        } else if let Some(error) = find_answer_conflict(root, input, answers)? {
            suite.errors.push(error);
        } else {
            suite.cases.push(SuiteCase {
                name: derive_case_name(input),
                path: to_slash_path(input),
                input: Content::File(root.join(input)),
                expected: answers.first().map(|answer| Content::File(root.join(answer))),
                note: None,
            });
        }
        used_paths.extend(case_files.into_iter().map(Path::as_os_str));
    }
    for ambiguity in &pairing.ambiguities {
        let (input, _) = ambiguity.candidate_pairs[0];
        suite.errors.push(create_ambiguity_error(input, ambiguity));
    }
    for &answer in pairing
        .unpaired_answers
        .iter()
        .filter(|answer| !options.is_in_marked_pair(&root.join(answer)))
    {
        suite
            .errors
            .push(create_error(archives.get(answer).unwrap_or(&answer), "has no input file"));
        used_paths.insert(answer.as_os_str());
    }
    let unpaired_files = pairing_paths
        .iter()
        .zip(&listing.files)
        .filter(|(pairing_path, _)| !used_paths.contains(pairing_path.as_os_str()));
    for file in unpaired_files.map(|(_, file)| file).chain(&listing.ignored) {
        let is_sidecar = CASE_TREE_SIDECAR_EXTENSIONS
            .iter()
            .chain(options.sidecar_extensions)
            .any(|extension| file.extension() == Some(extension.as_ref()))
            && used_paths.contains(file.with_extension("in").as_os_str());
        if !is_sidecar {
            suite.unused_files.push(to_slash_path(file));
        }
    }
    super::sort_cases(&mut suite.cases);
    suite.errors.sort_by(|first, second| alphanumeric_sort::compare_str(&first.path, &second.path));
    Ok(suite)
}

/// Returns the path `input` without its last directory named `input`, or else without `.in`.
pub fn derive_case_name(input: &Path) -> String {
    let path = to_slash_path(input);
    let mut components: Vec<&str> = path.split('/').collect();
    let directories = &components[..components.len() - 1];
    if let Some(index) = directories.iter().rposition(|&directory| directory == "input") {
        components.remove(index);
        return components.join("/");
    }
    match path.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("in") => stem.to_owned(),
        _ => path,
    }
}

/// Returns an error if the files `answers` differ, because either may be a program's stale output.
/// Files with equal contents count as one answer.
pub fn find_answer_conflict(
    root: &Path,
    input: &Path,
    answers: &[&Path],
) -> Result<Option<SuiteError>> {
    let read_normalized =
        |path: &Path| Content::File(root.join(path)).read().map(normalize_line_endings);
    for other_answer in answers.iter().skip(1) {
        if read_normalized(answers[0])? != read_normalized(other_answer)? {
            let conflicting_paths =
                format!("{} and {}", escape_path(answers[0]), escape_path(other_answer));
            let description =
                format!("has conflicting expected outputs, {conflicting_paths} (one may be stale)");
            return Ok(Some(SuiteError {
                layouts: answers.iter().map(|answer| Layout::from_paths(input, answer)).collect(),
                ..create_error(input, &description)
            }));
        }
    }
    Ok(None)
}

pub fn create_ambiguity_error(path: &Path, ambiguity: &Ambiguity) -> SuiteError {
    let pairs = ambiguity.candidate_pairs.iter();
    SuiteError {
        layouts: pairs.map(|(input, answer)| Layout::from_paths(input, answer)).collect(),
        ..create_error(path, "and similarly named files have an ambiguous pairing")
    }
}

pub fn create_error(path: &Path, description: &str) -> SuiteError {
    let message = format!("{} {description}", escape_path(path));
    SuiteError {
        name: derive_case_name(path),
        path: to_slash_path(path),
        message,
        layouts: Vec::new(),
    }
}
