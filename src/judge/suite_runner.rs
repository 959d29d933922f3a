//! `judge`: validates a suite, runs its cases and collects the report.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::config::JudgeConfig;
use super::evaluator::{Evaluator, ExpectedOutput, SolvedCase};
use super::ioi::score::tally_credits;
use super::process::Supervisor;
use super::puzzles::{find_task, list_suite_names, load_built_in_suite};
use super::report::{CaseRecord, FailedCase, FailureDetails, SuiteReport, hints, rerun};
use super::save::{self, CaseSaver};
use super::verdict::FailureKind;
use super::{case_filter, parallel};
use crate::harness::files::{escape_path, normalize_line_endings};
use crate::harness::suite::{self, Content, DiscoveryOptions, Suite, SuiteCase};
use crate::text::{escape, escape_lines};

/// Runs the selected cases of `config.suite`. Call this before any thread is spawned.
pub fn judge_suite(config: &JudgeConfig) -> Result<SuiteReport> {
    let built_in_name =
        list_suite_names().into_iter().find(|&name| config.suite.as_os_str() == name);
    let task_name = built_in_name.or(config.puzzle.map(|puzzle| puzzle.name));
    let suite = load_suite(config, built_in_name)?;
    let mut suite_cases = case_filter::select_cases(&suite, &config.filter)
        .with_context(|| format!("in {}", escape_path(&config.suite)))?;
    if config.is_fail_fast {
        suite_cases.sort_by_cached_key(|suite_case| suite_case.count_bytes());
    }

    let _supervisor = Supervisor::start()?;
    let evaluator = Evaluator::new(&config.run, task_name.and_then(find_task), config.comparison)?;
    let saved_copy_paths = save::remove_saved_copies(&mut suite_cases);
    let saver = match &config.save_directory {
        Some(directory) => Some(CaseSaver::new(directory, &suite_cases)?),
        None => None,
    };
    let runner = SuiteRunner { config, evaluator, saver };
    if task_name.is_some() || runner.saver.is_some() {
        for suite_case in &suite_cases {
            runner.validate_case(suite_case)?;
        }
    }
    let records = runner.run_cases(&suite_cases)?;

    let not_run_count = suite_cases.len() - records.len();
    let unused_files = [saved_copy_paths, suite.unused_files].concat();
    let mut report = SuiteReport { records, not_run_count, unused_files, ..SuiteReport::default() };
    if let Some(ioi_task) = runner.evaluator.get_ioi_task() {
        let ioi_options = &config.run.ioi_options;
        // A case that didn't run could fail any credit item.
        if not_run_count == 0 {
            report.credits =
                tally_credits(ioi_task.list_credits(ioi_options), &report.list_grades());
        }
        report.caveat = ioi_task.get_caveat();
        if let Some((record, failed_case)) = report.find_smallest_failure()
            && let Some(grade) = &record.grade
        {
            let kind = failed_case.details.failure.kind;
            report.hints = hints::list_input_hints(ioi_task, ioi_options, kind, grade);
        }
    } else if task_name.is_none() && report.count_failures(FailureKind::WhitespaceOnly) > 0 {
        report.hints.push(hints::WHITESPACE_HINT.into());
    }
    Ok(report)
}

fn load_suite(config: &JudgeConfig, built_in_name: Option<&str>) -> Result<Suite> {
    if let Some(name) = built_in_name {
        ensure!(
            config.puzzle.is_none() && config.layouts.is_empty(),
            "--puzzle and --layout apply only to custom suites: use ./{name} to specify a directory",
        );
        return load_built_in_suite(name);
    }
    ensure!(
        config.suite.try_exists().unwrap_or(true),
        "{} doesn't exist: expected the path of a suite, or one of {}",
        escape_path(&config.suite),
        list_suite_names().join(", ")
    );
    let options = DiscoveryOptions {
        layouts: &config.layouts,
        are_answers_optional: config.puzzle.is_some(),
        sidecar_extensions: &save::SIDECAR_EXTENSIONS,
    };
    suite::discover_suite(&config.suite, options)
}

/// Loads each case only while it is needed, so that memory is independent of the suite's size.
struct SuiteRunner<'a> {
    config: &'a JudgeConfig,
    evaluator: Evaluator<'a>,
    saver: Option<CaseSaver>,
}

impl SuiteRunner<'_> {
    /// Fails if the solver rejects `suite_case`, if its stored output fails the puzzle's check, or
    /// if saving it would overwrite a user's file.
    fn validate_case(&self, suite_case: &SuiteCase) -> Result<()> {
        let solved_case = self.load_case(suite_case)?;
        if let Some(expected) = &suite_case.expected {
            let stored_output = normalize_line_endings(expected.read()?);
            let outcome = self.evaluator.check_output(&solved_case, &stored_output, None);
            if let Err(failure) = outcome.verdict {
                let path = format_content_path(suite_case, expected);
                bail!("expected output {path} fails the --puzzle check: {}", failure.reason);
            }
        }
        if let Some(saver) = &self.saver {
            saver.get_files(&suite_case.path).check_replaceable(Some(&solved_case.case))?;
        }
        Ok(())
    }

    fn run_cases(&self, suite_cases: &[&SuiteCase]) -> Result<Vec<CaseRecord>> {
        let progress_bar = parallel::create_progress_bar("judging", suite_cases.len());
        parallel::map_in_order(
            suite_cases.iter(),
            self.evaluator.get_job_count().min(suite_cases.len()),
            |suite_case| self.run_case(suite_case).inspect(|_| progress_bar.inc(1)),
            |record| self.config.is_fail_fast && record.failure.is_some(),
        )
    }

    fn run_case(&self, suite_case: &SuiteCase) -> Result<CaseRecord> {
        let describe_case = || format!("case {}", escape(suite_case.name.as_bytes()));
        let solved_case = self.load_case(suite_case).with_context(describe_case)?;
        let evaluation = self
            .evaluator
            .evaluate_case(&solved_case, self.config.run.session.timeout)
            .with_context(describe_case)?;

        let mut failed_case = None;
        if let Err(failure) = &evaluation.verdict {
            let saved_files = self.saver.as_ref().map(|saver| saver.get_files(&suite_case.path));
            if let Some(saved_files) = saved_files {
                saved_files.write_case(&solved_case.case, &evaluation)?;
            }
            let mut details = FailureDetails::new(&solved_case.case, &evaluation.run, failure);
            if let Some(note) = &suite_case.note {
                details.note = Some(escape_lines(&normalize_line_endings(note.read()?)));
            }
            failed_case = Some(FailedCase {
                details,
                rerun_command: rerun::format_case_command(self.config, &suite_case.path),
                saved_input: saved_files.map(|saved_files| saved_files.input_path().into()),
            });
        }
        Ok(CaseRecord {
            name: suite_case.name.clone(),
            time: evaluation.run.time,
            peak_kib: evaluation.run.peak_kib,
            failure: failed_case,
            grade: evaluation.grade,
        })
    }

    fn load_case(&self, suite_case: &SuiteCase) -> Result<SolvedCase> {
        let input = suite_case.input.read()?;
        let expected_output = match self.config.puzzle {
            Some(puzzle) => ExpectedOutput::Solver(puzzle),
            None => {
                let expected = suite_case.expected.as_ref().map(Content::read).transpose()?;
                ExpectedOutput::Stored(expected.map(normalize_line_endings))
            }
        };
        self.evaluator.solve_case(input, expected_output).map_err(|error| {
            anyhow!("{}:{error}", format_content_path(suite_case, &suite_case.input))
        })
    }
}

fn format_content_path(suite_case: &SuiteCase, content: &Content) -> String {
    match content {
        Content::File(path) => escape_path(path),
        Content::Bytes(_) => escape(suite_case.path.as_bytes()),
    }
}
