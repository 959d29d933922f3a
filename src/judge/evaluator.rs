//! The steps for one case, which `judge` and `stress` share: solve it, run the program, and check
//! the output. This module combines the generic core with the puzzles and with IOI grading.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::case::Case;
use super::compare::Comparison;
use super::config::RunConfig;
use super::ioi::IoiTask;
use super::ioi::echo::insert_enter_echoes;
use super::ioi::files::TaskFiles;
use super::ioi::grade::Grade;
use super::process::{self, Limits, Run};
use super::puzzles::maze::convert_walls;
use super::puzzles::{OutputCheckResult, TaskDefinition, TaskSolution};
use super::verdict::{self, Verdict};
use crate::harness::puzzle::Puzzle;
use crate::text::InputError;

/// More jobs would exceed the typical limit of 1,024 open file descriptors.
const MAX_JOB_COUNT: usize = 64;

/// A validated configuration. With `--files`, it locks the program's directories until it is
/// dropped.
pub struct Evaluator<'a> {
    config: &'a RunConfig,
    task: Option<&'static TaskDefinition>,
    comparison: Comparison,
    task_files: Option<TaskFiles>,
}

/// The origin of a case's expected output.
pub enum ExpectedOutput {
    /// The suite's own output, with LF line endings. `None` if multiple outputs are correct.
    Stored(Option<Vec<u8>>),
    /// The output of this puzzle's solver.
    Solver(&'static Puzzle),
}

/// A case, and its solution if the suite has a task definition.
pub struct SolvedCase {
    pub case: Case,
    solution: Option<TaskSolution>,
}

/// The result of one run.
pub struct Evaluation {
    pub run: Run,
    /// The contents of the output file, if one is required. Empty if the file was not written.
    pub output_file: Option<Vec<u8>>,
    pub verdict: Verdict,
    /// `None` unless the task is an IOI task.
    pub grade: Option<Grade>,
}

impl<'a> Evaluator<'a> {
    /// Fails if `config` or `comparison` has an option that doesn't apply to `task`.
    pub fn new(
        config: &'a RunConfig,
        task: Option<&'static TaskDefinition>,
        comparison: Comparison,
    ) -> Result<Self> {
        let ioi_task = task.and_then(|task| task.ioi_task);
        ensure!(
            config.ioi_options.walls.is_none() || ioi_task == Some(IoiTask::MazeSolving),
            "--walls applies only to `maze` or --puzzle maze"
        );
        ensure!(
            comparison == Comparison::Bytes || ioi_task.is_none(),
            "--tokens and --tolerance don't apply to the IOI tasks' screens"
        );
        let task_files = match ioi_task {
            _ if !config.ioi_options.uses_files() => None,
            Some(ioi_task) => Some(TaskFiles::new(ioi_task, &config.session.command)?),
            None => bail!(
                "--files and --keys apply only to the IOI tasks; for a custom suite, add --puzzle"
            ),
        };
        Ok(Self { config, task, comparison, task_files })
    }

    pub fn get_ioi_task(&self) -> Option<IoiTask> {
        self.task?.ioi_task
    }

    /// Returns the number of concurrent runs. With `--files` it is 1, as runs share those files.
    pub fn get_job_count(&self) -> usize {
        if self.task_files.is_some() { 1 } else { self.config.job_count.min(MAX_JOB_COUNT) }
    }

    /// Creates the case for `input`. Calls a solver at most once.
    pub fn solve_case(
        &self,
        input: Vec<u8>,
        expected_output: ExpectedOutput,
    ) -> Result<SolvedCase, InputError> {
        // A stored output decides a comparison on its own. The solution only adds a diagnosis.
        let is_solution_optional =
            matches!(expected_output, ExpectedOutput::Stored(_)) && self.get_ioi_task().is_none();
        let solution = match self.task.map(|task| (task.solve_input)(&input)).transpose() {
            Err(_) if is_solution_optional => None,
            result => result?,
        };
        let expected = match (expected_output, &solution) {
            (ExpectedOutput::Stored(expected), _) => expected,
            (ExpectedOutput::Solver(_), Some(solution)) => solution.format_output(),
            (ExpectedOutput::Solver(puzzle), None) => Some((puzzle.solve)(&input)?.output),
        };
        let input = match self.config.ioi_options.walls {
            Some(walls) => convert_walls(&input, walls),
            None => input,
        };
        Ok(SolvedCase { case: Case { input, expected }, solution })
    }

    /// Runs the program on `solved_case`, for at most `timeout`, and checks its output.
    pub fn evaluate_case(&self, solved_case: &SolvedCase, timeout: Duration) -> Result<Evaluation> {
        let RunConfig { session, ioi_options, .. } = self.config;
        let input = &solved_case.case.input;
        let limits = Limits { timeout, ..session.compute_limits(&solved_case.case) };
        let (run, output_file) = process::retry_if_cancelled(|| match &self.task_files {
            Some(files) => files.run_program(session, input, ioi_options.keys.as_deref(), limits),
            None => Ok((session.run_program(input, limits)?, None)),
        })?;
        let check_stdout =
            |stdout: &[u8]| self.check_output(solved_case, stdout, output_file.as_deref());
        let mut outcome = check_stdout(&run.stdout);
        if outcome.verdict.is_err()
            && ioi_options.keys.is_some()
            && let Some(echoed_stdout) = insert_enter_echoes(&run.stdout)
            && let echoed_outcome = check_stdout(&echoed_stdout)
            && echoed_outcome.verdict.is_ok()
        {
            outcome = echoed_outcome;
        }
        let verdict = verdict::apply_termination(run.termination, outcome.verdict);
        let grade = outcome.grade.map(|grade| grade.apply_verdict(&verdict));
        Ok(Evaluation { run, output_file, verdict, grade })
    }

    /// Checks `stdout` and `output_file`, regardless of how the program terminated.
    pub fn check_output(
        &self,
        SolvedCase { case, solution }: &SolvedCase,
        stdout: &[u8],
        output_file: Option<&[u8]>,
    ) -> OutputCheckResult {
        let expected = case.expected.as_deref().unwrap_or_default();
        match solution {
            Some(solution) if self.comparison == Comparison::Bytes => {
                solution.check_output(expected, stdout, output_file)
            }
            _ => self.comparison.compare_outputs(expected, stdout).into(),
        }
    }
}
