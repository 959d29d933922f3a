//! Finds a valid input on which a program fails, and shrinks that input.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::compare::Comparison;
use super::config::StressConfig;
use super::evaluator::{Evaluator, ExpectedOutput};
use super::ioi::grade::Grade;
use super::parallel;
use super::process::Supervisor;
use super::puzzles::find_task;
use super::report::{
    FailureDetails, SavedInput, ShrinkLimit, StressFailure, StressReport, hints, rerun,
};
use super::save::SavedFiles;
use super::shrinking::{self, InputIterator, MAX_SHRINK_RUNS, Shrinker};
use super::verdict::FailureKind;
use crate::harness::generators::Generator;
use crate::harness::solver_run::solve_valid_input;

/// The timeout for shrinking, which could otherwise take an hour if the program times out.
const SHRINK_TIMEOUT: Duration = Duration::from_secs(60);

/// Searches for a failing input, and shrinks it. Call this before any thread is spawned.
pub fn run_stress_test(config: &StressConfig) -> Result<StressReport> {
    let StressConfig { seed, run_count, .. } = *config;
    let _supervisor = Supervisor::start()?;
    let search = StressSearch::new(config)?;
    let Some(mut failing_input) = search.find_failure()? else {
        return Ok(StressReport { seed, run_count, failure: None, hints: Vec::new() });
    };
    _ = writeln!(
        io::stderr(),
        "input {} of {run_count} with seed {seed}: {}; shrinking it",
        failing_input.index + 1,
        failing_input.details.failure.kind.name()
    );
    let shrinker = find_task(config.puzzle.name).and_then(|task| task.shrinker);
    let reached_limit = search.shrink_failure(&mut failing_input, shrinker, SHRINK_TIMEOUT)?;

    let FailingInput { input, details, grade, .. } = failing_input;
    let hints = search.evaluator.get_ioi_task().zip(grade).map_or_default(|(ioi_task, grade)| {
        hints::list_input_hints(ioi_task, &config.run.ioi_options, details.failure.kind, &grade)
    });
    let failure = StressFailure {
        details,
        reached_limit,
        saved_input: config.save_path.as_ref().map(|path| SavedInput {
            path: path.clone(),
            rerun_command: rerun::format_saved_input_command(config, path),
        }),
        new_case_command: rerun::format_new_case_command(config, &input)?,
    };
    Ok(StressReport { seed, run_count, failure: Some(failure), hints })
}

/// A validated `StressConfig`.
pub struct StressSearch<'a> {
    config: &'a StressConfig,
    generator: Generator,
    evaluator: Evaluator<'a>,
    saved_files: Option<SavedFiles>,
}

/// An input on which the program fails.
pub struct FailingInput {
    /// The index of `input` in the sequence of tested inputs.
    pub index: usize,
    pub input: Vec<u8>,
    details: FailureDetails,
    grade: Option<Grade>,
}

impl<'a> StressSearch<'a> {
    pub fn new(config: &'a StressConfig) -> Result<Self> {
        let saved_files =
            config.save_path.as_deref().map(SavedFiles::from_input_path).transpose()?;
        if let Some(saved_files) = &saved_files {
            saved_files.check_replaceable(None)?;
        }
        let puzzle = config.puzzle;
        let generator = puzzle
            .generator
            .with_context(|| format!("puzzle '{}' has no generator", puzzle.name))?;
        let evaluator = Evaluator::new(&config.run, find_task(puzzle.name), Comparison::Bytes)?;
        Ok(Self { config, generator, evaluator, saved_files })
    }

    /// Tests up to `config.run_count` random inputs, and returns the first failing input.
    pub fn find_failure(&self) -> Result<Option<FailingInput>> {
        let StressConfig { seed, run_count, .. } = *self.config;
        let progress_bar = parallel::create_progress_bar("searching", run_count);
        let inputs = self.generator.generate_inputs(seed).take(run_count);
        self.find_first_failure(Box::new(inputs), None, &progress_bar)
    }

    /// Shrinks `failing_input` in place, for at most `time_limit`. Returns the limit that stopped
    /// shrinking, if any.
    pub fn shrink_failure(
        &self,
        failing_input: &mut FailingInput,
        shrinker: Option<Shrinker>,
        time_limit: Duration,
    ) -> Result<Option<ShrinkLimit>> {
        let deadline = Instant::now() + time_limit;
        let progress_bar = parallel::create_progress_bar("shrinking", MAX_SHRINK_RUNS);
        let sized_input = self
            .generator
            .generate_sized_inputs(self.config.seed)
            .nth(failing_input.index)
            .expect("the input generator is infinite");
        let run_count =
            shrinking::shrink_input(sized_input, self.generator, shrinker, &mut |inputs| {
                let inputs = Box::new(inputs.take_while(|_| Instant::now() < deadline));
                let Some(smaller_input) =
                    self.find_first_failure(inputs, Some(deadline), &progress_bar)?
                else {
                    return Ok(None);
                };
                *failing_input = smaller_input;
                Ok(Some(failing_input.index))
            })?;
        Ok(if Instant::now() >= deadline {
            Some(ShrinkLimit::Timeout(time_limit))
        } else if run_count >= MAX_SHRINK_RUNS {
            Some(ShrinkLimit::RunCount(MAX_SHRINK_RUNS))
        } else {
            None
        })
    }

    /// Returns the first of `inputs` that fails. Saves that input immediately, so that an interrupt
    /// cannot lose it.
    fn find_first_failure(
        &self,
        inputs: InputIterator,
        deadline: Option<Instant>,
        progress_bar: &ProgressBar,
    ) -> Result<Option<FailingInput>> {
        let session = &self.config.run.session;
        let test_input = |(index, input): (usize, Vec<u8>)| {
            progress_bar.inc(1);
            let expected = Some(solve_valid_input(self.config.puzzle, &input)?);
            let solved_case =
                self.evaluator.solve_case(input.clone(), ExpectedOutput::Stored(expected))?;
            let remaining_time = deadline.map(|deadline| deadline.duration_since(Instant::now()));
            let timeout = session.timeout.min(remaining_time.unwrap_or(Duration::MAX));
            let evaluation = self.evaluator.evaluate_case(&solved_case, timeout)?;
            let Err(failure) = &evaluation.verdict else {
                return Ok(None);
            };
            // A timeout caused by `deadline` rather than `session.timeout` is not a failure.
            if failure.kind == FailureKind::Timeout && timeout < session.timeout {
                return Ok(None);
            }
            let details = FailureDetails::new(&solved_case.case, &evaluation.run, failure);
            Ok(Some((index, input, details, solved_case.case, evaluation)))
        };
        let mut results = parallel::map_in_order(
            inputs.enumerate(),
            self.evaluator.get_job_count(),
            test_input,
            Option::is_some,
        )?;
        let Some((index, input, details, case, evaluation)) = results.pop().flatten() else {
            return Ok(None);
        };
        if let Some(saved_files) = &self.saved_files {
            saved_files.write_case(&case, &evaluation)?;
        }
        Ok(Some(FailingInput { index, input, details, grade: evaluation.grade }))
    }
}
