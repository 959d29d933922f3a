//! `NAME.origin`, the record by which the judge recognizes a case that `--save` wrote.
//!
//! ```json
//! {"input": "1.in", "originals": ["../1.in"], "input_sha256": "4355a4…", "expected_sha256": "53c234…"}
//! ```

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};

use super::paths::{
    ResolvedPath, SavedPaths, format_relative_path, join_relative_path, resolve_path,
};
use crate::harness::files::{InputFile, compute_checksum};
use crate::harness::suite::{Content, SuiteCase};
use crate::judge::case::Case;

/// The record of one saved case.
pub struct Origin {
    /// The input file from which the case was copied, then the originals of that file. Empty for a
    /// case that came from no file. They are stored as relative paths, so a suite can be moved.
    pub originals: Vec<ResolvedPath>,
    input_checksum: String,
    expected_checksum: Option<String>,
}

impl Origin {
    pub fn new(originals: Vec<ResolvedPath>, case: &Case) -> Self {
        Self {
            originals,
            input_checksum: compute_checksum(&case.input),
            expected_checksum: case.expected.as_deref().map(compute_checksum),
        }
    }

    /// Returns the record of the case at `paths`, or `None` if it has no valid record or was edited.
    /// A deleted file is no edit.
    pub fn read_if_unedited(paths: &SavedPaths) -> Option<Self> {
        let record: Value = serde_json::from_slice(&read_regular_file(&paths.origin)?).ok()?;
        let input_path = resolve_path(&paths.input).ok()?;
        // The inputs `NAME` and `NAME.in` share the path of their record.
        if record["input"].as_str()? != input_path.last()? {
            return None;
        }
        let mut originals = Vec::new();
        for relative_path in record["originals"].as_array()? {
            originals.push(join_relative_path(&input_path, relative_path.as_str()?));
        }
        let origin = Self {
            originals,
            input_checksum: record["input_sha256"].as_str()?.into(),
            expected_checksum: record["expected_sha256"].as_str().map(String::from),
        };
        origin.matches_files(paths).then_some(origin)
    }

    /// Returns whether the input and the expected output at `paths` are each missing or as recorded.
    pub fn matches_files(&self, paths: &SavedPaths) -> bool {
        let matches_file = |path: &Path, checksum: Option<&String>| {
            !path.exists()
                || read_regular_file(path)
                    .is_some_and(|bytes| checksum == Some(&compute_checksum(&bytes)))
        };
        matches_file(&paths.input, Some(&self.input_checksum))
            && matches_file(&paths.expected, self.expected_checksum.as_ref())
    }

    /// Returns the contents of the record for the case saved as `input_path`.
    pub fn format_record(&self, input_path: &ResolvedPath) -> String {
        let originals =
            self.originals.iter().map(|original| format_relative_path(input_path, original));
        let record = json!({
            "input": input_path.last(),
            "originals": Value::from_iter(originals),
            "input_sha256": self.input_checksum,
            "expected_sha256": self.expected_checksum,
        });
        format!("{record:#}\n")
    }
}

/// Removes from `suite_cases` each unedited saved copy of another of them. Returns the copies' paths.
pub fn remove_saved_copies(suite_cases: &mut Vec<&SuiteCase>) -> Vec<String> {
    let origins = Vec::from_iter(suite_cases.iter().map(|suite_case| read_case_origin(suite_case)));
    if origins.iter().all(Option::is_none) {
        return Vec::new();
    }
    let mut original_counts = HashMap::new();
    for (suite_case, origin) in suite_cases.iter().zip(&origins) {
        let original_count = origin.as_ref().map_or(0, |origin| origin.originals.len());
        original_counts.extend(resolve_input_path(suite_case).map(|path| (path, original_count)));
    }
    // A copy has more originals than its original has, so two cases never exclude each other.
    let is_copy = |Origin { originals, .. }: Origin| {
        let mut counts = originals.iter().filter_map(|original| original_counts.get(original));
        counts.any(|&count| count < originals.len())
    };
    let mut copy_flags = origins.into_iter().map(|origin| origin.is_some_and(is_copy));
    let copies = suite_cases.extract_if(.., |_| copy_flags.next() == Some(true));
    copies.map(|suite_case| suite_case.path.clone()).collect()
}

/// Returns the originals of a copy of `suite_case`.
pub fn list_originals(suite_case: &SuiteCase) -> Vec<ResolvedPath> {
    let inherited_originals =
        read_case_origin(suite_case).map_or_default(|origin| origin.originals);
    resolve_input_path(suite_case).into_iter().chain(inherited_originals).collect()
}

fn resolve_input_path(suite_case: &SuiteCase) -> Option<ResolvedPath> {
    let Content::File(path) = &suite_case.input else { return None };
    resolve_path(path).ok()
}

fn read_case_origin(suite_case: &SuiteCase) -> Option<Origin> {
    let Content::File(path) = &suite_case.input else { return None };
    Origin::read_if_unedited(&SavedPaths::from_input_path(path))
}

/// Returns `None` unless `path` is a regular file, as reading a FIFO would block.
fn read_regular_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| InputFile::read_bytes(path).ok())?.map(|file| file.bytes)
}
