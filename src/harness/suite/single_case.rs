//! Reads a suite of one case from the path of its input file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::directory::{self, derive_case_name};
use super::pairing::{self, Pairing};
use super::{
    Content, DiscoveryOptions, Suite, SuiteCase, SuiteError, layout, listing, package, siblings,
};
use crate::harness::files::{escape_path, to_slash_path};

/// Returns the suite with either the case of the input file at `path` or its error. Returns `None`
/// if the file has no expected output, and neither its name nor `options` identify it as an input.
pub fn read_suite(path: &Path, options: DiscoveryOptions) -> Result<Option<Suite>> {
    let input = listing::to_absolute_path(path)?;
    let file_name = Path::new(input.file_name().unwrap_or_default());
    let create_error_suite = |error: SuiteError| {
        let error = SuiteError {
            name: derive_case_name(file_name),
            path: to_slash_path(file_name),
            ..error
        };
        Ok(Some(Suite { errors: vec![error], ..Suite::default() }))
    };

    let appended_answer = find_appended_answer(&input).filter(|_| options.layouts.is_empty());
    // The marker file shows that the caller wrote `appended_answer` for this input.
    let files = if appended_answer.is_some() && options.has_marker_file(&input) {
        Vec::new()
    } else {
        siblings::list_sibling_files(&input, options.layouts)?
    };
    let pairing = pair_siblings(&input, &files, options)?;
    if let Some(ambiguity) =
        pairing.ambiguities.iter().find(|ambiguity| ambiguity.files.contains(&&*input))
    {
        return create_error_suite(directory::create_ambiguity_error(path, ambiguity));
    }

    let paired_answers = pairing.find_answers(&input);
    let mut answers = paired_answers.unwrap_or_default().to_vec();
    answers.extend(appended_answer.as_deref());
    if answers.is_empty() {
        if let Some(actual_input) = pairing.find_input(&input) {
            bail!(
                "{} is an expected output file: specify its input, {}",
                escape_path(path),
                escape_path(actual_input)
            );
        }
        if !options.are_answers_optional {
            return match paired_answers {
                Some(_) => {
                    create_error_suite(directory::create_error(path, directory::NO_ANSWER_MESSAGE))
                }
                None => Ok(None),
            };
        }
    }
    if let Some(error) = directory::find_answer_conflict(Path::new(""), &input, &answers)? {
        return create_error_suite(error);
    }
    let case = SuiteCase {
        name: derive_case_name(file_name),
        path: to_slash_path(file_name),
        input: Content::File(input.clone()),
        expected: answers.first().map(|answer| Content::File(answer.to_path_buf())),
        note: None,
    };
    Ok(Some(Suite { cases: vec![case], ..Suite::default() }))
}

/// Returns the file `input` with `.out` appended, if it exists and `input` does not end in `.in`.
pub fn find_appended_answer(input: &Path) -> Option<PathBuf> {
    let answer = input.with_added_extension("out");
    (input.extension() != Some("in".as_ref()) && answer.is_file()).then_some(answer)
}

/// Pairs `files`, which are the siblings of `input`.
fn pair_siblings<'a>(
    input: &Path,
    files: &'a [PathBuf],
    options: DiscoveryOptions,
) -> Result<Pairing<'a>> {
    let mut paths = Vec::from_iter(files.iter().map(PathBuf::as_path));
    if !options.layouts.is_empty() {
        return Ok(layout::pair_files(&paths, options.layouts));
    }
    if package::is_kattis_case_input(input)? {
        paths.retain(|path| package::is_kattis_case_file(path, options));
    }
    Ok(pairing::pair_files(&paths, options.are_answers_optional))
}
