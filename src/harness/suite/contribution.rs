//! Reads a suite from the JSON file of a CodinGame contribution.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Suite, SuiteCase};
use crate::harness::files::escape_path;

/// Old contributions store one title per language, keyed by language ID.
const ENGLISH_LANGUAGE_ID: &str = "2";

/// Returns the tests and validators in `bytes`. Fails if `bytes` is not a contribution's JSON.
pub fn parse_cases(bytes: &[u8]) -> Result<Vec<Value>> {
    let json: Value = serde_json::from_slice(bytes).context("invalid JSON")?;
    let cases = json["lastVersion"]["data"]["testCases"].as_array();
    cases.cloned().context("found no array lastVersion.data.testCases")
}

/// Returns the suite of `cases`, in file order and named by title. Errors cite `path`.
pub fn create_suite(path: &Path, cases: &[Value]) -> Result<Suite> {
    let mut suite = Suite::default();
    for (case_number, case) in (1..).zip(cases) {
        let get_string_field = |key: &str| {
            let text = case[key].as_str().map(String::from);
            text.with_context(|| format!("{}: case {case_number} has no {key}", escape_path(path)))
        };
        let mut input = get_string_field("testIn")?;
        // CodinGame passes the final line break to the program, but does not store it.
        if !input.ends_with('\n') {
            input.push('\n');
        }
        suite.cases.push(SuiteCase {
            name: extract_title(&case["title"]).map_or(format!("case {case_number}"), String::from),
            path: format!("testCases/{case_number}"),
            input: input.into_bytes().into(),
            expected: Some(get_string_field("testOut")?.into_bytes().into()),
            note: None,
        });
    }
    Ok(suite)
}

fn extract_title(title: &Value) -> Option<&str> {
    let title = match title.as_object() {
        Some(titles_by_language) => {
            titles_by_language.get(ENGLISH_LANGUAGE_ID).or(titles_by_language.values().next())?
        }
        None => title,
    };
    title.as_str().filter(|text| !text.trim().is_empty())
}
