//! The case runner: each `.in` file under `cases` is a test. A tree without `.in` files fails.
//!
//! `NAME.out` alone defines the expected output, and the runner never writes that file. Accepting
//! a changed snapshot in insta therefore can't make a wrong output pass.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow, bail};
use gridgold::harness::case_path::parse_case_filter;
use gridgold::harness::diff::compute_diff;
use gridgold::harness::failure::CaseFailure;
use gridgold::harness::panics::catch_panic;
use gridgold::harness::puzzles::PUZZLES;
use gridgold::harness::stored::StoredCase;
use gridgold::harness::to_exit_code;

const CASES_ROOT: &str = "cases";
/// The environment variable that is set in the process that runs the cases.
const CHILD_VARIABLE: &str = "GRIDGOLD_CASE_RUNNER_CHILD";

/// Runs the cases in a child process, because datatest-stable reads its filter only from the
/// command line, and insta reads its output setting for one test binary only from the environment.
fn main() -> Result<ExitCode> {
    if env::var_os(CHILD_VARIABLE).is_some() {
        return Ok(datatest::run_cases());
    }
    let status = Command::new(env::current_exe()?)
        .args(env::args().skip(1).map(|argument| parse_case_filter(&argument, CASES_ROOT.as_ref())))
        .env(CHILD_VARIABLE, "1")
        .env("INSTA_OUTPUT", "none")
        .status()
        .context("cannot start the case runner")?;
    status.code().with_context(|| format!("the case runner was terminated ({status})"))?;
    Ok(to_exit_code(status.success()))
}

/// Contains the `main` function that datatest-stable generates.
mod datatest {
    use super::{CASES_ROOT, ExitCode, check_case};

    datatest_stable::harness! {
        { test = check_case, root = CASES_ROOT, pattern = r"\.in$" },
    }

    pub fn run_cases() -> ExitCode {
        main()
    }
}

fn check_case(input_path: &Path) -> datatest_stable::Result<()> {
    Ok(check_stored_case(Path::new(CASES_ROOT), input_path.strip_prefix(CASES_ROOT)?)?)
}

/// Checks the case whose `.in` file is at `input_path`, relative to `cases_root`.
pub fn check_stored_case(cases_root: &Path, input_path: &Path) -> Result<()> {
    let case = StoredCase::read(cases_root, input_path, PUZZLES)?;
    let to_error = |failure: CaseFailure| anyhow!(failure.format_report(&case));

    // This fails on a result that must never be blessed, so insta never offers it for review.
    let solver_run = case.run_checked_solver().map_err(to_error)?;
    if solver_run.result.is_ok() && case.expected.is_none() {
        return Err(to_error(CaseFailure::MissingOutput));
    }
    // insta runs before the `.out` comparison, so that a changed output leaves a `.snap.new` file.
    let snapshot_failure = compare_snapshot(cases_root, &case, &solver_run.format_snapshot());
    case.check_expected_output(&solver_run).map_err(to_error)?;
    snapshot_failure?.map_or(Ok(()), |failure| Err(to_error(failure)))
}

/// Asserts with insta that `actual` matches the snapshot of `case`, and returns the failure if any.
fn compare_snapshot(
    cases_root: &Path,
    case: &StoredCase,
    actual: &str,
) -> Result<Option<CaseFailure>> {
    let snapshot_path = std::path::absolute(cases_root.join(&case.path).with_extension("snap"))?;
    let snapshot_name =
        snapshot_path.file_stem().context("the input path has no file name")?.to_string_lossy();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(snapshot_path.with_file_name(""));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _settings_guard = settings.bind_to_scope();

    let Err(panic_message) = catch_panic(|| insta::assert_snapshot!(&*snapshot_name, actual))
    else {
        return Ok(None);
    };
    if !case.has_snapshot {
        return Ok(Some(CaseFailure::MissingSnapshot));
    }
    let display_path = case.format_path("snap");
    let snapshot = insta::Snapshot::from_file(&snapshot_path).map_err(|error| {
        anyhow!("cannot read {display_path}: {error}\nTo replace it, run `cargo xtask bless`.")
    })?;
    let expected = snapshot.as_text().map(ToString::to_string).unwrap_or_default();
    // insta trims the end of a snapshot.
    let [expected, actual] = [&*expected, actual].map(|text| format!("{}\n", text.trim_end()));
    match compute_diff(expected.as_bytes(), actual.as_bytes()) {
        Some(diff) => Ok(Some(CaseFailure::SnapshotMismatch(diff))),
        None => bail!("insta fails on {display_path}\n{panic_message}"),
    }
}
