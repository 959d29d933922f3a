//! Selects the cases of a suite by name or path.

use std::path::Path;

use anyhow::{Result, ensure};

use super::shell;
use crate::harness::format_truncated_list;
use crate::harness::suite::{Suite, SuiteCase, SuiteError};
use crate::text::escape;

/// Returns the cases that match `filter`. Fails if an entry of `suite.errors` matches `filter`.
pub fn select_cases<'a>(suite: &'a Suite, filter: &str) -> Result<Vec<&'a SuiteCase>> {
    if let Some(case) = suite.cases.iter().find(|case| case.path == filter) {
        return Ok(vec![case]);
    }
    let matches_filter = |name: &str, path: &str| {
        name.contains(filter)
            || Path::new(path).ends_with(filter)
            || Path::new(filter).ends_with(path)
    };
    let mut error_messages = Vec::new();
    for error in &suite.errors {
        if matches_filter(&error.name, &error.path) {
            error_messages.push(format_suite_error(error));
        }
    }
    ensure!(error_messages.is_empty(), "{}", format_truncated_list(&error_messages, "; "));

    let cases =
        Vec::from_iter(suite.cases.iter().filter(|case| matches_filter(&case.name, &case.path)));
    ensure!(!cases.is_empty(), "no case matches the filter '{}'", escape(filter.as_bytes()));
    Ok(cases)
}

fn format_suite_error(error: &SuiteError) -> String {
    let mut layout_options = Vec::new();
    for layout in &error.layouts {
        layout_options
            .push(shell::format_command_line(&["--layout".into(), layout.to_string().into()]));
    }
    if layout_options.is_empty() {
        return error.message.clone();
    }
    format!("{}: select a pairing with {}", error.message, layout_options.join(" or "))
}
