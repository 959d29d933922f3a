//! A case stored in the `cases` tree, and the checks of the solver against it.
//!
//! There are two kinds of mismatch. [`StoredCase::run_checked_solver`] detects failures that
//! require a fix to the solver. [`StoredCase::check_expected_output`] detects output differences
//! that `cargo xtask bless` may accept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use super::case_path::format_case_path;
use super::diff::{Diff, compute_diff};
use super::failure::{CaseFailure, ReferenceVerdict};
use super::files::{escape_path, normalize_text};
use super::panics::catch_panic;
use super::puzzle::Puzzle;
use super::reference::{MAX_CASE_KIB, ReferenceFn};
use super::solver_run::SolverRun;
use super::tree::CaseCategory;

/// The files of one case.
#[derive(Debug)]
pub struct StoredCase {
    /// The path of the `.in` file, relative to the tree's root.
    pub path: PathBuf,
    /// The puzzle named by the first component of `path`.
    pub puzzle: &'static Puzzle,
    /// The category named by the second component of `path`.
    pub category: CaseCategory,
    /// The contents of the `.in` file.
    pub input: Vec<u8>,
    /// The contents of the `.out` file, if it exists.
    pub expected: Option<Vec<u8>>,
    /// The contents of the `.md` file, which documents the purpose of the case.
    pub note: Option<Vec<u8>>,
    /// Whether the `.snap` file exists. It is created when the solver first passes the case.
    pub has_snapshot: bool,
}

impl StoredCase {
    /// Creates an empty case for `path`, which has the form `PUZZLE/CATEGORY/NAME.EXTENSION`.
    /// `PUZZLE` is the name of one of `puzzles`, and `NAME` may contain subdirectories.
    pub fn new(path: &Path, puzzles: &'static [Puzzle]) -> Result<Self> {
        let components: Vec<_> =
            path.iter().map(|component| escape_path(component.as_ref())).collect();
        let [puzzle_name, category_name, _, ..] = &components[..] else {
            bail!(
                "found '{}', expected PUZZLE/CATEGORY/NAME",
                escape_path(&path.with_extension(""))
            );
        };
        let Some(puzzle) = puzzles.iter().find(|puzzle| puzzle.name == puzzle_name) else {
            let puzzle_names = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.name));
            bail!("found '{puzzle_name}', expected one of {}", puzzle_names.join(", "));
        };
        let Some(category) = CaseCategory::from_path(path) else {
            bail!(
                "found '{category_name}', expected one of {}",
                CaseCategory::ALL.map(CaseCategory::name).join(", ")
            );
        };
        Ok(Self {
            path: path.with_extension("in"),
            puzzle,
            category,
            input: Vec::new(),
            expected: None,
            note: None,
            has_snapshot: false,
        })
    }

    /// Reads the case whose `.in` file is at `path`, relative to `cases_directory`.
    pub fn read(cases_directory: &Path, path: &Path, puzzles: &'static [Puzzle]) -> Result<Self> {
        let case = Self::new(path, puzzles).with_context(|| format_case_path(path))?;
        let input_path = cases_directory.join(path);
        let format_error = |extension| format!("cannot read {}", case.format_path(extension));
        let read_file = |extension| match fs::read(input_path.with_extension(extension)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).context(format_error(extension)),
        };
        Ok(Self {
            input: fs::read(&input_path).with_context(|| format_error("in"))?,
            expected: read_file("out")?,
            note: read_file("md")?,
            has_snapshot: fs::exists(input_path.with_extension("snap"))
                .with_context(|| format_error("snap"))?,
            ..case
        })
    }

    /// Normalizes the encoding and line breaks of `input` if the category is judged, because
    /// third-party programs read those inputs.
    pub fn normalize_input(&mut self) {
        if self.category.is_judged() {
            self.input = normalize_text(&self.input);
        }
    }

    /// Returns `input` as a reference implementation receives it: normalized, decoded as lossy
    /// UTF-8, and without DOS end-of-file markers.
    pub fn decode_input(&self) -> String {
        // Byte 219 decodes to one replacement character, so a square remains two characters wide.
        String::from_utf8_lossy(&normalize_text(&self.input)).replace('\x1a', "")
    }

    /// Formats the path of the case's file with `extension`, such as `cases/maze/extra/tall.out`.
    pub fn format_path(&self, extension: &str) -> String {
        format_case_path(&self.path.with_extension(extension))
    }

    /// Returns whether the solver has yet to pass this unpublished case for the first time.
    pub fn is_unconfirmed(&self) -> bool {
        !self.has_snapshot && self.category != CaseCategory::Official
    }

    /// Runs the solver on `input`. Fails only if the solver panics.
    pub fn run_solver(&self) -> Result<SolverRun<'_>, CaseFailure> {
        catch_panic(|| SolverRun::new(self.puzzle, &self.input)).map_err(CaseFailure::SolverPanic)
    }

    /// Runs the solver, and applies [`Self::check_blessable`] to the result.
    pub fn run_checked_solver(&self) -> Result<SolverRun<'_>, CaseFailure> {
        let solver_run = self.run_solver()?;
        self.check_blessable(&solver_run)?;
        Ok(solver_run)
    }

    /// Fails if `solver_run` is an incorrect rejection or acceptance, or differs from an expected
    /// output that the solver didn't generate: a published output or a bug report.
    pub fn check_blessable(&self, solver_run: &SolverRun) -> Result<(), CaseFailure> {
        let failure = match (&solver_run.result, self.category) {
            (Err(_), CaseCategory::Invalid) => None,
            (Err(error), _) => Some(CaseFailure::Rejected(error.clone())),
            (Ok(_), CaseCategory::Invalid) => {
                Some(CaseFailure::Accepted { category: solver_run.classify().0 })
            }
            (Ok(_), CaseCategory::Official) if self.expected.is_none() => {
                Some(CaseFailure::MissingOutput)
            }
            (Ok(actual), CaseCategory::Official) => {
                self.diff_output(&actual.output).map(CaseFailure::PublishedMismatch)
            }
            (Ok(actual), _) if self.is_unconfirmed() => {
                self.diff_output(&actual.output).map(|diff| CaseFailure::BugReportMismatch {
                    diff,
                    verdict: self.compute_reference_verdict(&actual.output),
                })
            }
            (Ok(_), _) => None,
        };
        failure.map_or(Ok(()), Err)
    }

    /// Fails if `solver_run` classifies the input outside `self.category`.
    pub fn check_category(&self, solver_run: &SolverRun) -> Result<(), CaseFailure> {
        if solver_run.is_allowed_in(self.category) {
            return Ok(());
        }
        let (category, reason) = solver_run.classify();
        Err(CaseFailure::WrongCategory { category, reason })
    }

    /// Fails if `expected` exists and differs from the output of `solver_run` in any byte.
    pub fn check_expected_output(&self, solver_run: &SolverRun) -> Result<(), CaseFailure> {
        let Ok(actual) = &solver_run.result else { return Ok(()) };
        let Some(diff) = self.diff_output(&actual.output) else { return Ok(()) };
        let verdict = self.compute_reference_verdict(&actual.output);
        Err(CaseFailure::OutputMismatch { diff, verdict })
    }

    fn compute_reference_verdict(&self, output: &[u8]) -> ReferenceVerdict {
        if self.puzzle.reference.is_none() {
            ReferenceVerdict::NoReference
        } else if self.check_against_reference(output).is_ok() {
            ReferenceVerdict::Confirmed
        } else {
            ReferenceVerdict::Unconfirmed
        }
    }

    /// Fails if the case has a reference implementation, and `input` or `output` exceeds
    /// [`MAX_CASE_KIB`]. A blessed case that already stores `output` is exempt, so that it remains
    /// valid if it predates the limit.
    pub fn check_size(&self, output: &[u8]) -> Result<(), CaseFailure> {
        let byte_count = self.input.len().max(output.len());
        let is_stored = self.has_snapshot && self.expected.as_deref() == Some(output);
        if self.get_reference().is_some() && !is_stored && byte_count > MAX_CASE_KIB << 10 {
            return Err(CaseFailure::TooLarge { byte_count });
        }
        Ok(())
    }

    /// Fails if the case has a reference implementation, and it doesn't confirm `output`.
    pub fn check_against_reference(&self, output: &[u8]) -> Result<(), CaseFailure> {
        let Some(reference) = self.get_reference() else { return Ok(()) };
        self.check_size(output)?;
        let expected =
            catch_panic(|| reference(&self.decode_input())).map_err(CaseFailure::ReferencePanic)?;
        match compute_diff(expected.as_bytes(), output) {
            Some(diff) => Err(CaseFailure::ReferenceMismatch(diff)),
            None => Ok(()),
        }
    }

    /// Returns the puzzle's reference implementation, which never receives an invalid input.
    fn get_reference(&self) -> Option<ReferenceFn> {
        self.puzzle.reference.filter(|_| self.category != CaseCategory::Invalid)
    }

    fn diff_output(&self, actual: &[u8]) -> Option<Diff> {
        compute_diff(self.expected.as_ref()?, actual)
    }
}
