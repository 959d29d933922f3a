//! `cargo xtask check-limits`: checks case lengths against CodinGame's limits, and prints a report.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridgold::harness::files::escape_path;
use gridgold::harness::solver_run::{
    INPUT_LIMIT, OUTPUT_LIMIT, count_characters, describe_exceeded_limits,
};
use gridgold::harness::suite;
use gridgold::harness::tree::CaseCategory;
use gridgold::text::escape;

use crate::audit::audit_tree;
use crate::{CaseTree, TaskReport};

// Without `--all`, these limits keep the report within a 24-line terminal.
const MAX_LISTED_CASES: usize = 5;
const MAX_LISTED_ERRORS: usize = 10;

/// Check case lengths against CodinGame's limits, and validate the case tree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask check-limits
  cargo xtask check-limits ../my-puzzle/cases")]
pub struct Args {
    /// Check the length of every case in SUITE instead of the case tree
    suite: Option<PathBuf>,
    /// List every case and every problem
    #[arg(long)]
    all: bool,
}

impl Args {
    pub fn run_task(self, tree: &CaseTree) -> Result<TaskReport> {
        let report = match &self.suite {
            Some(suite_path) => LimitReport::from_suite(suite_path)?,
            None => LimitReport::from_tree(tree)?,
        };
        Ok(TaskReport { text: report.format_text(self.all)?, has_passed: report.errors.is_empty() })
    }
}

struct LimitReport {
    cases: Vec<CaseLengths>,
    errors: Vec<String>,
}

impl LimitReport {
    fn from_suite(suite_path: &Path) -> Result<Self> {
        let suite = suite::discover_suite(suite_path, suite::DiscoveryOptions::default())?;
        let mut cases = Vec::new();
        for case in suite.cases {
            let Some(expected) = &case.expected else { continue };
            cases.push(CaseLengths {
                name: escape(case.name.as_bytes()),
                input_length: count_characters(&case.input.read()?),
                output_length: count_characters(&expected.read()?),
                has_limits: true,
            });
        }
        let mut errors = Vec::from_iter(suite.errors.into_iter().map(|error| error.message));
        cases.sort_by_key(|case| Reverse(case.compute_limit_utilization()));
        for case in &cases {
            for violation in describe_exceeded_limits(case.input_length, case.output_length) {
                errors.push(format!("{}: {violation}", case.name));
            }
        }
        Ok(Self { cases, errors })
    }

    fn from_tree(tree: &CaseTree) -> Result<Self> {
        let audit = audit_tree(tree)?;
        let mut cases = Vec::new();
        for case in &audit.cases {
            let Some(expected) = &case.expected else { continue };
            cases.push(CaseLengths {
                name: escape_path(&case.path.with_extension("")),
                input_length: count_characters(&case.input),
                output_length: count_characters(expected),
                has_limits: case.puzzle.is_codingame
                    && matches!(case.category, CaseCategory::Official | CaseCategory::Extra),
            });
        }
        cases.sort_by_key(|case| Reverse((case.has_limits, case.compute_limit_utilization())));
        Ok(Self { cases, errors: audit.errors })
    }

    /// Formats the cases by descending limit utilization, then the errors and the verdict.
    /// Truncates both lists unless `show_all` is true.
    fn format_text(&self, show_all: bool) -> Result<String> {
        let (max_cases, max_errors) =
            if show_all { (usize::MAX, usize::MAX) } else { (MAX_LISTED_CASES, MAX_LISTED_ERRORS) };
        let mut text = format!("{:>12}  {:>12}  case\n", "output", "input");
        for case in self.cases.iter().take(max_cases) {
            let output_column = case.format_length(case.output_length, OUTPUT_LIMIT);
            let input_column = case.format_length(case.input_length, INPUT_LIMIT);
            writeln!(text, "{output_column:>12}  {input_column:>12}  {}", case.name)?;
        }
        text += &format_omitted_count(self.cases.len(), max_cases);
        text += "\n";
        for error in self.errors.iter().take(max_errors) {
            writeln!(text, "problem: {error}")?;
        }
        text += &format_omitted_count(self.errors.len(), max_errors);

        let verdict = if self.errors.is_empty() { "passed" } else { "failed" };
        writeln!(
            text,
            "{verdict}: problems: {}; cases with an output: {}; subject to the limits: {}",
            self.errors.len(),
            self.cases.len(),
            self.cases.iter().filter(|case| case.has_limits).count(),
        )?;
        Ok(text)
    }
}

fn format_omitted_count(total_count: usize, max_count: usize) -> String {
    if total_count > max_count {
        format!("and {} more, which --all lists\n", total_count - max_count)
    } else {
        String::new()
    }
}

/// The lengths of a case's input and expected output, in characters.
struct CaseLengths {
    name: String,
    input_length: usize,
    output_length: usize,
    /// Whether `INPUT_LIMIT` and `OUTPUT_LIMIT` apply to this case.
    has_limits: bool,
}

impl CaseLengths {
    /// Returns the larger of the two length-to-limit ratios, scaled by
    /// `INPUT_LIMIT * OUTPUT_LIMIT` to make the result an integer.
    fn compute_limit_utilization(&self) -> usize {
        (self.output_length * INPUT_LIMIT).max(self.input_length * OUTPUT_LIMIT)
    }

    fn format_length(&self, length: usize, limit: usize) -> String {
        if self.has_limits { format!("{length}/{limit}") } else { length.to_string() }
    }
}
