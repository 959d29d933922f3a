//! `--layout 'I.*=O.*'`: explicit file name patterns for input files and answer files.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::keywords::{FileRole, find_shared_name, find_whole_words};
use super::pairing::Pairing;
use crate::harness::files::to_slash_path;

/// An input pattern and an answer pattern. Either both contain one `*` wildcard or neither does.
#[derive(Clone, Debug)]
pub struct Layout {
    input: String,
    answer: String,
}

impl FromStr for Layout {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (input, answer) =
            text.split_once('=').context("expected INPUT=ANSWER, as in I.*=O.*")?;
        let wildcard_counts = [input, answer].map(|pattern| pattern.matches('*').count());
        ensure!(
            wildcard_counts == [0, 0] || wildcard_counts == [1, 1],
            "expected one * on each side, or none"
        );
        ensure!(
            !input.is_empty() && !answer.is_empty() && input != answer,
            "expected two distinct, non-empty patterns"
        );
        Ok(Self { input: input.into(), answer: answer.into() })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.input, self.answer)
    }
}

impl Layout {
    /// Infers the layout that pairs `input` with `answer`, and other files with the same naming.
    pub(super) fn from_paths(input: &Path, answer: &Path) -> Self {
        let common_component_count = input
            .iter()
            .zip(answer)
            .take_while(|(input_part, answer_part)| input_part == answer_part)
            .count();
        let stems = [input, answer]
            .map(|path| to_slash_path(path.file_stem().unwrap_or_default().as_ref()));
        let shared_name = find_shared_name(&stems[0], &stems[1]);
        let [input, answer] = [input, answer].map(|path| {
            let mut file_name = to_slash_path(path.file_name().unwrap_or_default().as_ref());
            if !shared_name.is_empty()
                && let Some(start) = find_whole_words(&file_name, shared_name)
            {
                file_name.replace_range(start..start + shared_name.len(), "*");
            }
            let path = PathBuf::from_iter(path.iter().skip(common_component_count));
            to_slash_path(&path.with_file_name(file_name))
        });
        Self { input, answer }
    }

    /// Returns the directory of the answer of `input`, if `input` matches the input pattern.
    pub(super) fn derive_answer_directory(&self, input: &Path) -> Option<PathBuf> {
        let slash_path = to_slash_path(input);
        let (_, wildcard_match) = match_pattern(&slash_path, &self.input)?;
        let mut directory = input.ancestors().nth(self.input.split('/').count())?.to_owned();
        directory.extend(self.answer.replace('*', wildcard_match).split('/'));
        directory.pop();
        Some(directory)
    }

    fn list_patterns(&self) -> [(&str, FileRole); 2] {
        [(&self.input, FileRole::Input), (&self.answer, FileRole::Answer)]
    }
}

pub(super) fn pair_files<'a>(paths: &[&'a Path], layouts: &[Layout]) -> Pairing<'a> {
    let mut inputs = Vec::new();
    let mut answers = BTreeMap::new();
    for &path in paths {
        let slash_path = to_slash_path(path);
        // With `*=*.a`, the file `01.a` matches both patterns. The longer pattern takes precedence.
        let patterns = layouts.iter().flat_map(Layout::list_patterns);
        let matching_patterns =
            patterns.filter(|(pattern, _)| match_pattern(&slash_path, pattern).is_some());
        match matching_patterns.max_by_key(|(pattern, _)| pattern.len()) {
            Some((_, FileRole::Input)) => inputs.push((path, slash_path)),
            Some((_, FileRole::Answer)) => _ = answers.insert(slash_path, path),
            None => {}
        }
    }

    let mut pairing = Pairing::default();
    for (input, slash_path) in inputs {
        let mut matching_answers = Vec::new();
        for layout in layouts {
            if let Some((directory_prefix, wildcard_match)) =
                match_pattern(&slash_path, &layout.input)
            {
                let answer =
                    format!("{directory_prefix}{}", layout.answer.replace('*', wildcard_match));
                matching_answers.extend(answers.remove(&answer));
            }
        }
        pairing.inputs.push((input, matching_answers));
    }
    pairing.unpaired_answers.extend(answers.into_values());
    pairing
}

/// Matches `pattern` against the end of `path`. Returns the directory prefix before the match, and
/// the text that `*` matches.
fn match_pattern<'a>(path: &'a str, pattern: &str) -> Option<(&'a str, &'a str)> {
    let preceding_slash = path.rmatch_indices('/').nth(pattern.matches('/').count());
    let (directory_prefix, path_suffix) =
        path.split_at(preceding_slash.map_or(0, |(index, _)| index + 1));
    let wildcard_match = match pattern.split_once('*') {
        Some((prefix, suffix)) => path_suffix.strip_circumfix(prefix, suffix)?,
        None if path_suffix == pattern => "",
        None => return None,
    };
    Some((directory_prefix, wildcard_match))
}
