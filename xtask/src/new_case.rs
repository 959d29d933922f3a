//! `cargo xtask new-case`: adds a case to the `cases` tree.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridgold::grid::Size;
use gridgold::harness::case_path::parse_case_name;
use gridgold::harness::failure::CaseFailure;
use gridgold::harness::files::{InputFile, normalize_text};
use gridgold::harness::generate_random_seed;
use gridgold::harness::solver_run::SolverRun;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::tree::CaseCategory;
use rand::RngExt;

use crate::changes::{FileChange, apply_changes};
use crate::published::Manifest;
use crate::{CaseTree, TaskReport, golden, names};

/// The maximum number of random inputs generated to find an input in the requested category.
const MAX_GENERATION_ATTEMPTS: usize = 100;

pub const MISSING_EXPECTED_MESSAGE: &str =
    "an official case requires the published output: pass --expected FILE";
const BUG_REPORT_NOTICE: &str = "The case was saved as an open bug report: it fails until the solver is fixed and `bless` is run.";

/// Add a case: its input, expected output and snapshot
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  printf '4 3\n1619 1663 7\n' | cargo xtask new-case dungeon/extra/small-seed
  cargo xtask new-case maze/extra/tall --random --size 5x20")]
pub struct Args {
    #[arg(value_name = "PUZZLE/CATEGORY/NAME")]
    case: String,
    /// The input file; `-` is standard input
    #[arg(default_value = "-", conflicts_with_all = ["random", "size", "seed"])]
    file: PathBuf,
    /// The expected output. If the solver's output differs, the case becomes an open bug report
    #[arg(long, value_name = "FILE", conflicts_with = "random")]
    expected: Option<PathBuf>,
    /// Expect the solver to reject the input. If it accepts, the case becomes an open bug report
    #[arg(long = "refused", conflicts_with_all = ["random", "expected"])]
    expect_rejection: bool,
    /// The title under which an official case was published [default: NAME]
    #[arg(long)]
    title: Option<String>,
    /// Generate a random valid input
    #[arg(long)]
    random: bool,
    /// The input size; for continents, the terrain size within the 48x16 map [default: random]
    #[arg(long, value_name = "WxH", requires = "random", value_parser = parse_size)]
    size: Option<Size>,
    /// The random seed; the same seed generates the same input [default: random, and printed]
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,
}

fn parse_size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once(['x', 'X']).context("expected WxH, as in 12x8")?;
    Ok(Size::new(width.parse()?, height.parse()?))
}

impl Args {
    pub fn run_task(self, tree: &CaseTree) -> Result<TaskReport> {
        let case_name = parse_case_name(&self.case, &tree.root);
        names::validate_case_name(&case_name)?;
        let mut case = tree.create_named_case(&case_name)?;
        self.check_options(case.category)?;
        names::check_path_available(tree, &case_name, &[])?;

        let mut seed_line = String::new();
        if self.random {
            let seed = self.seed.unwrap_or_else(generate_random_seed);
            writeln!(seed_line, "seed {seed}")?;
            case.input = self.generate_input(&case, seed)?;
        } else {
            case.input = InputFile::read_bytes(&self.file)?.bytes;
            case.normalize_input();
        }
        case.expected = self.expected.as_deref().map(read_expected).transpose()?;

        // Reading stdin can block, so lock only now, and check again that `case` doesn't exist.
        let _lock = tree.acquire_lock()?;
        names::check_path_available(tree, &case_name, &[])?;
        let report = self.add_case(tree, &case)?;
        Ok(TaskReport { text: seed_line + &report.text, ..report })
    }

    /// Writes `case`, with a snapshot if the solver passes it and as an open bug report otherwise.
    fn add_case(&self, tree: &CaseTree, case: &StoredCase) -> Result<TaskReport> {
        if let Err(failure) = case.check_size(case.expected.as_deref().unwrap_or_default()) {
            return reject_case(case, &failure);
        }
        let solver_result = case.run_solver();
        if let Ok(solver_run) = &solver_result {
            self.validate_destination(case, solver_run)?;
        }
        let manifest_change = self.plan_manifest_change(tree, case)?;
        tree.reject_duplicate(case, &case.path)?;

        let mut changes = plan_user_supplied_files(case);
        let solver_result = solver_result
            .and_then(|solver_run| case.check_blessable(&solver_run).map(|()| solver_run));
        let details = match &solver_result {
            Ok(solver_run) => {
                match golden::plan_updates(tree, case, solver_run) {
                    Ok(updates) => changes.extend(updates),
                    Err(failure) => return reject_case(case, &failure),
                }
                solver_run.format_snapshot()
            }
            Err(failure) => format!("{}\n\n{BUG_REPORT_NOTICE}\n", failure.format_report(case)),
        };
        changes.extend(manifest_change);
        let text = format!("{}\n{details}", apply_changes(&tree.root, &changes)?);
        Ok(TaskReport { text, has_passed: solver_result.is_ok() })
    }

    fn check_options(&self, category: CaseCategory) -> Result<()> {
        if category == CaseCategory::Official && self.expected.is_none() {
            bail!(MISSING_EXPECTED_MESSAGE);
        }
        if category != CaseCategory::Official && self.title.is_some() {
            bail!("only an official case has a title: omit --title");
        }
        if category == CaseCategory::Invalid && self.expected.is_some() {
            bail!("an invalid case has no expected output: omit --expected");
        }
        if category != CaseCategory::Invalid && self.expect_rejection {
            bail!("--refused requires the category invalid, not {category}");
        }
        if self.expected.as_ref() == Some(&self.file) {
            bail!("the input and --expected must be different files");
        }
        Ok(())
    }

    /// Generates random inputs until an input belongs in `case.category`, and returns the last
    /// input. Without `--size`, each attempt uses a random size.
    fn generate_input(&self, case: &StoredCase, seed: u64) -> Result<Vec<u8>> {
        let generator = case
            .puzzle
            .generator
            .with_context(|| format!("{} has no generator: omit --random", case.puzzle.name))?;
        let mut sizes = generator.list_sizes();
        if let Some(size) = self.size {
            let min_size = generator.min_size;
            let max_size = generator.max_size;
            ensure!(
                sizes.contains(&size),
                "found the size {size}, expected {min_size} to {max_size}"
            );
            sizes = vec![size];
        }
        let rng = &mut gridgold::rng(seed);
        let mut input = Vec::new();
        for _ in 0..MAX_GENERATION_ATTEMPTS {
            let size = sizes[rng.random_range(0..sizes.len())];
            input = (generator.generate)(size, rng);
            let (category, _) = SolverRun::new(case.puzzle, &input).classify();
            if category == case.category {
                break;
            }
        }
        Ok(input)
    }

    /// Applies [`check_destination`], unless `--expected` reports an incorrect rejection or
    /// `--refused` an incorrect acceptance.
    fn validate_destination(&self, case: &StoredCase, solver_run: &SolverRun) -> Result<()> {
        let Err(failure) = check_destination(case, solver_run) else { return Ok(()) };
        let summary = failure.format_summary(case);
        let (is_bug_report, option) = match solver_run.result {
            Err(_) => (self.expected.is_some(), "--expected FILE"),
            Ok(_) if case.category == CaseCategory::Invalid => (self.expect_rejection, "--refused"),
            Ok(_) => bail!(summary),
        };
        ensure!(is_bug_report, "{summary}. If the solver is wrong, pass {option}");
        Ok(())
    }

    /// Plans the manifest entry of `case`, if its category is `official`.
    fn plan_manifest_change(
        &self,
        tree: &CaseTree,
        case: &StoredCase,
    ) -> Result<Option<FileChange>> {
        if case.category != CaseCategory::Official {
            return Ok(None);
        }
        let mut manifest = Manifest::load_for_update(tree)?;
        manifest.add_case(case, self.title.as_deref())?;
        Ok(Some(manifest.to_change()))
    }
}

/// Reads and normalizes the file of the `--expected` option.
pub fn read_expected(path: &Path) -> Result<Vec<u8>> {
    Ok(normalize_text(&InputFile::read_bytes(path)?.bytes))
}

/// Fails if the output of `solver_run` is too large, or `case` is in the wrong category.
pub fn check_destination(case: &StoredCase, solver_run: &SolverRun) -> Result<(), CaseFailure> {
    if let Ok(actual) = &solver_run.result {
        case.check_size(&actual.output)?;
    }
    case.check_category(solver_run)
}

/// Plans the files whose contents the user supplied: the input, and the expected output if any.
pub fn plan_user_supplied_files(case: &StoredCase) -> Vec<FileChange> {
    let mut changes = vec![FileChange::Create(case.path.clone(), case.input.clone())];
    if let Some(expected) = &case.expected {
        changes.push(FileChange::Create(case.path.with_extension("out"), expected.clone()));
    }
    changes
}

/// Reports why `case` wasn't written: as an error if the user's arguments are at fault, and as a
/// failure if the solver or the reference implementation is.
pub fn reject_case(case: &StoredCase, failure: &CaseFailure) -> Result<TaskReport> {
    if let CaseFailure::TooLarge { .. } | CaseFailure::WrongCategory { .. } = failure {
        bail!(failure.format_summary(case));
    }
    let report = failure.format_report(case);
    Ok(TaskReport::from_failure(format!("{report}\n\nNothing was written.\n")))
}
