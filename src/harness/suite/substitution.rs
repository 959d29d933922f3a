//! Finds the names that result from replacing input keywords with answer keywords. Unlike pairing,
//! this also replaces a keyword inside a longer word: `inputopt` yields `outputopt`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::keywords::{ANSWER_KEYWORDS, INPUT_KEYWORDS, SEPARATORS};
use crate::harness::files::to_slash_path;

/// A multimap from case-insensitive names to paths.
#[derive(Default)]
pub struct NameIndex<'a>(BTreeMap<String, Vec<&'a Path>>);

impl<'a> NameIndex<'a> {
    pub fn insert_path(&mut self, name: &Path, path: &'a Path) {
        self.0.entry(normalize_name(name)).or_default().push(path);
    }

    /// Returns the paths that are indexed under `name` itself.
    pub fn get_paths(&self, name: &Path) -> &[&'a Path] {
        self.0.get(&normalize_name(name)).map_or(&[], Vec::as_slice)
    }

    /// Returns the paths that are indexed under `name` with at least one input keyword replaced.
    pub fn find_substituted_paths(&self, name: &Path) -> Vec<&'a Path> {
        let name = normalize_name(name);
        let mut paths = Vec::new();
        // A state is a rewritten prefix that ends in an answer keyword, and the rest of `name`.
        let mut pending_states = list_next_substitutions("", &name);
        let mut visited_states = HashSet::new();
        while let Some((prefix, suffix)) = pending_states.pop() {
            if !self.has_name_with_prefix(&prefix)
                || !visited_states.insert((prefix.clone(), suffix))
            {
                continue;
            }
            paths.extend(self.0.get(&format!("{prefix}{suffix}")).into_iter().flatten());
            pending_states.extend(list_next_substitutions(&prefix, suffix));
            // Several answer keywords may replace one input keyword, as in `expected_output`.
            for separator in SEPARATORS.map(char::from) {
                for keyword in ANSWER_KEYWORDS {
                    pending_states.push((format!("{prefix}{separator}{keyword}"), suffix));
                }
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }

    fn has_name_with_prefix(&self, prefix: &str) -> bool {
        let next_entry = self.0.range(prefix.to_owned()..).next();
        next_entry.is_some_and(|(name, _)| name.starts_with(prefix))
    }
}

/// Returns each way to replace one input keyword in `suffix`, as `prefix` extended to the end of
/// the replacement, and the rest of `suffix`.
fn list_next_substitutions<'a>(prefix: &str, suffix: &'a str) -> Vec<(String, &'a str)> {
    let mut substitutions = Vec::new();
    for input_keyword in INPUT_KEYWORDS {
        for (start, _) in suffix.match_indices(input_keyword) {
            let (before, after) = (&suffix[..start], &suffix[start + input_keyword.len()..]);
            for answer_keyword in ANSWER_KEYWORDS {
                substitutions.push((format!("{prefix}{before}{answer_keyword}"), after));
            }
        }
    }
    substitutions
}

fn normalize_name(name: &Path) -> String {
    to_slash_path(name).to_ascii_lowercase()
}
